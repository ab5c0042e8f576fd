"""Chinese questions about one's own things."""

from app.language.grammar import Questions
from app.language.reading import Matter
from app.language.zh.words import phrase

_OWNS = "(?:[是由归]|现在|目前|到底){0,3}"
_PUBLIC = """(?!{that}[是由归]?谁|.*(?:{time}|{they}|[你该]|出了?[事问]|事故|责任
    |后果|损失|如果|要是|的话|国|政府|世界|不知|不管|无论|[，,]))"""
_FORMS = (
    (
        Matter.TASKS,
        f"""
            {_PUBLIC}(?=.{{2,20}}谁){{target}}(?<![是由归])
            (?P<state>{_OWNS}谁[来在]?(?:负责|跟进)的?|的?负责人是谁)(?:来着)?$""",
    ),
    (
        Matter.TASKS,
        f"""
            {_PUBLIC}(?P<target>{{char}}{{0,20}}?{{job}}) ?
            (?P<state>{_OWNS}谁[来在]?[做写管跟弄]的?|[分交派]给了?谁了?)(?:来着)?$""",
    ),
    (Matter.TASKS, f"{_PUBLIC}(?P<state>谁)在[做写跟管](?P<target>{{char}}{{0,20}}?{{job}})$"),
    (Matter.TASKS, f"{_PUBLIC}{_OWNS}(?P<state>谁)[来在]?(?:负责|跟进)(?=..){{target}}$"),
    (Matter.MESSAGES, "{look}?(?:聊天|对话|消息)记录[里中]?(?:{look}|有没有|关于)*{target}$"),
    (Matter.MESSAGES, "{look}(?:关于)?{target}的(?:(?:聊天|对话)(?:记录)?|消息)$"),
    (Matter.MESSAGES, "{recall}(?:什么|啥|哪些)?(?:关于|有关){target}$"),
    (Matter.MESSAGES, "关于{target}[，, ]?{recall}(?:什么|啥|哪些)$"),
    (Matter.MESSAGES, "(?=.*(?:没有?$|{what}|有没有|是不是)){recall}{target}$"),
    (Matter.MESSAGES, "(?P<asked>{recall}){target}$"),
    (None, "(?:{look}|搜索?(?:一?下)?)(?:关于|叫){target}的(?:{own}|计划)$"),
    (
        Matter.MESSAGES,
        """
            (?:搜索?|查找)(?:一?下|一?搜|(?!索|功能|引擎|框|.*(?:[很太要不]|{what})))
            (?!.*(?:{own}|计划)$)(?=.){target}$""",
    ),
    (
        Matter.PLANS,
        """
            {look}?{target}计划的?(?:现在)?(?:(?:进展|进度|完成情况)(?:如何|怎么?样了?|是?多少)?
            |(?:进行|完成|做)?得?(?:怎么?样|如何|到哪[一步里儿]*|了?多少)了|还剩(?:多少|什么|哪些))$""",
    ),
    (Matter.EVENTS, "{look}?(?=.*{time}){mine}(?:(?:都|还)?有(?:什么|啥|哪些)计划|计划是什么)$"),
    (Matter.PLANS, "{look}?{mine}(?:都|还)?有(?:什么|哪些|几个|多少个?)计划$"),
    (Matter.PLANS, "(?:{look}{target}|我的)计划(?:有哪些)?$"),
    (
        Matter.TASKS,
        """
            {look}?{target}(?:的?(?:截止(?:时间|日期)?|ddl|deadline)是?在?{which_time}
            |(?:最晚)?[是要得]?{which_time}[之以]?前?[要得]?(?:提?交|截止|到期))$""",
    ),
    (
        Matter.TASKS,
        """
            {look}?{mine}(?:都|还|已经)?(?:(?:{done}了?|[做干]了)(?:什么|啥|哪些|多少|几[个件项])
            |(?:有(?:什么|啥|哪些|没有)|哪些)(?:{task}|事情?|东西|作业)?是?(?:已经?|还|快)?
            (?:{late}|{done}|要交|[要得没]做完?|[没未]完成|到期|截止)了?|[要得]交(?:什么|啥|哪些)
            |[没未](?:做完|完成)的(?:{task})?有(?:什么|哪些))的?(?:{task}|事情?|东西|作业)?$""",
    ),
    (
        Matter.FREE_TIME,
        """
            {look}?{mine}(?:(?:什么时候|啥时候|哪天|几点|哪个?时间段?)我?(?:比较|最)?
            (?:有{length}?的?(?:空|时间)|{gap}|没[课事]|闲)|(?:还|都)?(?:有没有|有哪些|有多少)
            (?:连续的?)?{length}?的?(?:{gap}|空|时间)|的?{gap}(?:有哪些)?|空不空|忙不忙)$""",
    ),
    (Matter.FREE_TIME, "{mine}(?P<asked>还?有){length}?的?(?:{gap}|空|时间)$"),
    (
        Matter.EVENTS,
        """
            {look}?(?=.*(?:{meeting}|[会课]|我的|{time}的|{event}))(?!.*(?:你|比较|合适)){target}
            (?:是|在|是在|安排在|定在)?{which_time}(?:开始?|结束|上|考)?(?:来着)?$""",
    ),
    (
        None,
        """
            {look}?{mine}(?:都|还)?有(?:什么|啥|哪些|没有|几[个节场门]|多少[个节]?)
            (?:{own}|[会课事]|事情)$""",
    ),
    (
        None,
        """
            (?:{look}|(?=我|{time}|{late}|已)(?!.*[有要])){mine}(?:所有|全部|已?{late}|已?{done})?
            的?(?:{own}|(?<=的)[会课])(?:{list}|安排)?$""",
    ),
    (Matter.EVENTS, "{look}(?=.*{time}){mine}$"),
    (
        Matter.TASKS,
        """
            {look}?{mine}(?!.*(?:{list}|{late}|{done}|{rank}|{they}|{time}|手[头上里]|一共|总共|当前|你))
            (?P<plan>{char}{2,20}?)(?<![还都我])(?:计划)?[里中下]?(?:还|都)?[有剩](?:什么|啥|哪些)
            {task}$""",
    ),
    (
        Matter.TASKS,
        """
            (?!.*(?:{they}|你|{what}|{make}|{task}|作业都))(?=.{2,}{done}){target}(?<![没未都])(?:已经)?
            (?P<asked>(?:完成|做完|写完|搞定)了)(?P<state>没有?)?$""",
    ),
)

_WE = "(?:我们|咱们|大家|上次|之前|当时|最后|最终|后来|现在|目前|到底|已经|都|是)"
_WES = _WE + "{0,6}"
_SETTLE = "(?:决定|敲定|确定|商定|拍板|(?<![预绑设锁稳一搞])定)(?:下来|好)?"
_WHICH = "(?:什么|啥|哪|几[点号月]|多少|谁|周几|星期几)[^，,。]{0,6}"
_RESUME = "(?:继续|接着)(?:上次|之前|上回)的?(?:工作|讨论|话题|进度)?"
_STEP = "(?P<step>上线|发布|发版|交付|验收|提测|[内公]测|联调|封版|开工|开业)"
_TERM = "{job}|时间|日期|方案|价格|定价|地点|排期|名字|决定|负责人"
# The same questions are asked about the world, so these forms need a thing that a team settles.
_OURS = f"(?P<target>|{{char}}{{0,12}}?(?:{_TERM}))"
_CHOSEN = f" ?(?P<target>[a-z][\\w .+#-]{{0,30}}?|{{char}}{{0,12}}?(?:{_TERM})) ?"
_UNSETTLED = "(?P<undecided>(?:[没未]有?(?:定|确定|决定|敲定|拍板|结论)|待定|待确认|悬而未决))"
_RECORDS = (
    (
        Matter.KNOWLEDGE,
        "{look}?知识库[里中]?面?(?:有没有|是否有|有什么|有哪些|搜索?|查找?|找){target}$",
    ),
    (Matter.KNOWLEDGE, "{look}?知识库[里中]?面?(?P<asked>有){target}$"),
    (
        Matter.KNOWLEDGE,
        "(?:[在去从]知识库[里中]?(?:搜索?|查找?|找)|(?:搜索?|查)一?下?知识库[里中]?){target}$",
    ),
    (Matter.DECISIONS, _RESUME + "$"),
    (
        Matter.DECISIONS,
        f"""
            (?:{_RESUME}[，,。 ]*)?{{target}}{_WE}*
            (?:现在|目前|最后|最终)是?(?:采用|选用)的?了?是?{_WHICH}$""",
    ),
    (Matter.DECISIONS, f"{_RESUME}[，,。 ]*{{target}}{_WE}*(?:采?用|{_SETTLE})的?了?是?{_WHICH}$"),
    (
        Matter.DECISIONS,
        f"""
            (?!.*(?:闹钟|提醒|{{meeting}}|你|应?该|[，,].*[，,])){{target}}
            (?:{_WE}+{_SETTLE}[的了在]?|{_SETTLE}[的了])是?[用选由在]?{_WHICH}$""",
    ),
    (
        Matter.DECISIONS,
        f"{{target}}{_WE}*(?:怎么定的|[做有]了?(?:什么|哪些)决定|的(?:决定|结论)是什么)$",
    ),
    (
        Matter.DECISIONS,
        "(?!.*你){char}{0,12}?(?:为什么|为啥|为何){char}{0,12}?(?:改[成为用到]|换[成用])了?{target}$",
    ),
    (Matter.DECISIONS, "(?!.*你){target}(?:为什么|为啥|为何)要?(?:改|换)了?$"),
    (
        Matter.DECISIONS,
        """
            {target}的?(?:这个|那个)?(?:决定|定的事)的?(?:现在)?
            (?:(?:执行|落实|完成|做完)(?:得?怎么?样了?|了没有?)|(?:进展|进度)(?:如何|怎么?样了?))$""",
    ),
    (Matter.DECISIONS, "{target}(?P<asked>(?:落实|定下来)了)$"),
    (
        Matter.DECISIONS,
        f"""
            {_WES}(?P<target>|{{char}}{{0,4}}?(?:{{part}}|项目)|新版本?|第?.[期版]
            |v\\d[\\d.]{{0,6}}) ?
            (?:{_WE}|计划|打算|预计|定在){{0,3}}{{which_time}}(?:能|可以|正式|才){{0,2}}{_STEP}(?:来着)?$""",
    ),
    (
        Matter.DECISIONS,
        f"{_WES}{_OURS}的?{_STEP}(?:时间|日期|日)(?:{_WE}|定在|在){{0,3}}{{which_time}}(?:来着)?$",
    ),
    (Matter.DECISIONS, f"{_OURS}{_WES}谁(?:[改换定砍]|决定|拍板|取消|推迟|修改)掉?的$"),
    (Matter.DECISIONS, f"{_CHOSEN}(?:最后|最终|后来){_WES}[用选]的?了?是?{_WHICH}$"),
    (
        Matter.DECISIONS,
        f"{_WES}(?:为什么|为啥|为何)要?把{_CHOSEN}给?(?:[砍换改]掉?|取消|去掉|推迟)了?$",
    ),
    (Matter.DECISIONS, f"是?谁(?:[改换定]|决定|取消|推迟|修改)[了的]{_CHOSEN}$"),
    (Matter.DECISIONS, f"是?谁(?:决定|拍板|说|定的)要?(?:不?用|选|改成|换成){_CHOSEN}的?$"),
    (
        Matter.DECISIONS,
        f"""
            (?:{{char}}{{0,8}}?{{job}})?{_WES}(?:为什么|为啥|为何){_WES}
            (?:不再?[用做要]|没[用选]|放弃|弃用|砍掉|去掉|取消|推迟|选择?|决定用)了?{_CHOSEN}了?$""",
    ),
    (
        Matter.DECISIONS,
        f"(?!.*你){_CHOSEN}{_WES}(?:为什么|为啥|为何|怎么)又?(?:不[用做要]|被?(?:取消|砍掉?|推迟)|延期)了$",
    ),
    (
        Matter.DECISIONS,
        f"""
            {_WES}{_OURS}{_WES}还?(?:[有剩]?(?:什么|啥|哪些)|有没有)(?:事情?|问题|事项|东西)?是?还?
            {_UNSETTLED}(?:下来|好)?的?(?:事情?|问题|事项)?$""",
    ),
    (Matter.DECISIONS, f"还?{_UNSETTLED}的?(?:事情?|问题|事项)?还?有(?:什么|啥|哪些)$"),
)

QUESTIONS = Questions(
    shorthands=(
        (phrase("^那(?={count}点.{0,5}呢)"), "那么"),
        (phrase("(?:全天|一?整天)(?=呢)"), "00:00-23:59"),
        (phrase("^(我?|那)现在(?=呢|我?(?:有没?有?(?:空|时间)|忙|空))"), r"\1此刻"),
    ),
    onwards=phrase("{time}(?:[之以往]?后|起)"),
    several=phrase("{time}(?:(?:[和跟与及或、]|或者|还是|以及)?{time})+"),
    upcoming=phrase("下一?[个次场节]|接下来|还有|[还只]剩|剩下"),
    follow_up=phrase("""
        (?:那么?|还有|然后)?[，, ]?(?:我?的?{time}{1,2}的?(?:{own}|计划|{gap})?
        |我?的?(?:{own}|计划|{gap}|(?:已经?)?(?:{late}|{done})了?的(?:{task})?))呢[？?。]*$"""),
    forms=tuple((matter, phrase(form)) for matter, form in _FORMS),
    records=tuple((matter, phrase(form)) for matter, form in _RECORDS),
    record_filler=phrase(f"""
        ^(?:{_WE}|一?下|关于|有关|那么?|这个|的)+
        |(?:{_WE}|[，, ]|的?(?:事情?|内容|资料|文档|条目|记录)
        |(?<=..)的?(?:时间|日期)|[的了呢]|没有)+$"""),
    signs=(
        (Matter.FREE_TIME, phrase("{gap}|有没?有?(?:空|时间(?!表))|忙")),
        (
            Matter.TASKS,
            phrase("""
                {task}|{list}|{late}|{done}|提醒|截止|到期|ddl|作业|没做|[先该][做干]
                |^(?!.*{time}).*要做"""),
        ),
        (Matter.PLANS, phrase("^(?!.*{time}).*计划(?!表)")),
        (Matter.EVENTS, phrase("{calendar}|{event}|{meeting}|安排|预约|[会课]")),
    ),
    foreign=phrase("""
        天气|下雨|气温|新闻|股[票价]|汇率|[有挂][没有]*号|营业|奥运|世界杯|上映|什么电影|好[看玩吃]的
        |^(?:{they}|你|.{1,2}(?:医生|老师|教授|经理|总))(?:{time}|什么时候|哪天)*有"""),
    done=phrase("(?<![没未要得待能该])(?<!没有)(?<!提)(?!提?交(?!了))(?:{done}|[做干]了)"),
    overdue=phrase("{late}"),
    filler=phrase("""
        ^(?:什么|啥|哪些|关于|有关|下一?[个次场节]|最近|现在|目前|的|我的?)*(?:(?:{own}|[会课])$)?
        |(?:的(?:事情?|内容|话)?|是?什么|没有?)+$"""),
)
