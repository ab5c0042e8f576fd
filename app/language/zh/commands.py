"""How commands are given in Chinese."""

from app.language.grammar import Commands
from app.language.reading import Verb
from app.language.zh.words import phrase

# "明天帮我…", "在日历上…": what may stand between the opening politeness and the verb.
_OPEN = """
    (?:[在于为]?{time}[，, ]?|{please}|{want}|再|[给为帮替](?:(?!{time}|[了的]){char}){1,6}?
    (?={open}{one}(?:{task}|项目|计划))|[在往向给]我?的?{char}{0,6}?
    (?:{calendar}|{list})[里上中]?面?){0,5}"""
_SO = "(?:{please}|{ba}|{want}){0,3}"
_END = "(?:一下|下|掉)?了?(?:{stop}.*)?$"
_ABOUT = "(?![了过])(?P<name>{char}{0,40}?)的?"

_FORMS = (
    (Verb.FORGET_PREFERENCE, "(?:忘掉|忘记(?=我)|忘了(?=我说)|[别不][用要]?再?记[着住]){target}$"),
    (Verb.FORGET_PREFERENCE, "(?:{remove}|{ba}){target}的?{that}?(?:偏好|习惯)(?:{remove}|忘掉)?$"),
    (Verb.FORGET_PREFERENCE, "{ba}{target}(?:忘掉|忘了)$"),
    (
        Verb.FORGET_PREFERENCE,
        """
            (?:现在|以后)?我?(?P<target>{time}[也又]?(?:可以|能)
            (?:学习|工作|安排|排|加班){char}{0,4})了$""",
    ),
    (Verb.REMEMBER_PREFERENCE, "(?:记住|记着|记一?下)[，,：: ]?(?=我[^要得]|以后|不要|别){title}"),
    (Verb.REMEMBER_PREFERENCE, "(?:记住|(?:{make}){one}偏好)[，,：: ]?(?![了吗]){title}"),
    (Verb.CREATE_TASK, _OPEN + "(?:到时候?|提前{length})?{remind}(?![了过的]){title}"),
    (
        Verb.UNPLACE_TASK,
        _SO + "{target}从我?的?{calendar}[上里中]?面?(?:{remove}|拿下来|撤下来?|移出|移走)" + _END,
    ),
    (Verb.UNPLACE_TASK, _SO + "{target}(?:移出|撤出){calendar}" + _END),
    (Verb.UNPLACE_TASK, "(?:取消安排|从我?的?{calendar}[上里中]?(?:拿掉|撤下)){target}" + _END),
    (
        Verb.SWAP_EVENTS,
        _SO + "{target}[和跟与同]{other}的?(?:时间)?(?:[对互调交]换|对调|换(?=一?下|个|$))"
        "(?:一?下|个)?(?:时间|位置|顺序)?$",
    ),
    (Verb.SWAP_EVENTS, "(?:[对互调交]换|对调)(?:一?下)?{target}[和跟与]{other}(?:的时间)?$"),
    (
        Verb.UPDATE_TASK,
        _SO + "{target}(?:改名|重命名|更名|改叫|的?(?:标题|名字|名称)[改换])[为成叫]?{title}",
    ),
    (
        Verb.COMPLETE_TASK,
        _SO
        + "{target}的?(?:状态)?(?:{change}[为成]?已?(?:完成|做完)|打个?勾|勾掉|勾上|划掉)"
        + _END,
    ),
    (Verb.COMPLETE_TASK, "标记{target}为?已?完成$"),
    (Verb.COMPLETE_TASK, "(?:我?已?经?(?:完成|做完|写完|搞定)了|勾掉|完成(?={task})){target}$"),
    (
        Verb.UPDATE_TASK,
        _SO + "{target}的?(?P<task>截止(?:时间|日期)?|ddl|deadline|优先级|提醒(?:时间)?|预计时长)"
        "(?:{move}|{change})[到成为至]?{new}",
    ),
    (Verb.UPDATE_TASK, _SO + "{target}{change}[成为到]?(?P<new>(?:{rank}|{count}节).*)"),
    (
        Verb.CREATE_PLAN,
        _OPEN
        + "{start}{one}(?P<name>{char}{0,30}?)(?<![了过])(?:计划表?(?!书)|{list}(?<!待办)(?<!事项)"
        "(?<!备忘录))(?=$|{stop}|[：: 叫名标包用]|{quote}){title}",
    ),
    (
        Verb.CREATE_PROJECT,
        _OPEN + "{open}{one}" + _ABOUT + "项目(?=$|{stop}|[：: 叫名]|{quote}){title}",
    ),
    (Verb.CREATE_PROJECT, "(?:立项|立个项|(?:新建|创建)项目){title}"),
    (Verb.CREATE_PROJECT, "(?:{ba}|给){name}立个?项$"),
    (
        Verb.CREATE_TASK,
        _OPEN + "{open}{one}(?:(?:{rank}[且又的但]?){1,2})?{task}{title}",
    ),
    (Verb.CREATE_EVENT, _OPEN + "(?:{make}|{book}){one}{event}{title}"),
    (Verb.CREATE_PLAN, _OPEN + "(?:创建|新建|建立|建){one}(?:计划|清单|列表){title}"),
    (Verb.CREATE_TASK, _OPEN + "(?:{make}|{book}|发送?|来){one}" + _ABOUT + "{reminder}{title}"),
    (Verb.CREATE_TASK, _OPEN + "{open}{one}" + _ABOUT + "{task}(?=$|{stop}|[：: ]){title}"),
    (Verb.CREATE_TASK, "(?:新的?{task}|(?:{task}|提醒)[：:]){title}"),
    (Verb.CREATE_PLAN, "新的?(?:计划|{list})(?=$|[：: ]){title}"),
    (Verb.CREATE_EVENT, "(?:新的?{event}(?=$|[：: ])|{event}[：:]){title}"),
    (
        Verb.CREATE_EVENT,
        _OPEN
        + "(?:{ba}|{make})?{name}(?:{into}|到)我?的?{char}{0,8}?{calendar}[里上中]?面?{title}",
    ),
    (
        Verb.CREATE_TASK,
        _OPEN + "(?:{ba}|{make})?{name}(?:{into}|[记设建加列][成为])我?的?{char}{0,10}?"
        "(?:{list}|{task})[里上中]?面?{title}",
    ),
    (
        Verb.CREATE_TASK,
        _OPEN + "{make}{name}[到进至]{char}{0,10}?(?:{list}|{task})[里上中]?{title}",
    ),
    (
        Verb.CREATE_TASK,
        "[在往向给]?{char}{0,10}?{list}[里上中]?面?再?(?:{make}|写上|放)(?![了过的]){one}{title}",
    ),
    (
        Verb.CREATE_EVENT,
        _OPEN + "{calendar}?[里上中]?(?:标记|标注|标出){title}",
    ),
    (
        Verb.MOVE_EVENT,
        _SO
        + "{target}的?(?:时间)?(?P<new>(?:{move}|{change})[到成为至在]? ?(?:{time}|{length}).*)",
    ),
    (
        Verb.MOVE_EVENT,
        "(?=推迟|提前|延后|调整|修改|移动|挪)(?:{move}|{change}){target}[到至为](?P<new>{time}.*)",
    ),
    (Verb.MOVE_EVENT, "{ba}{target}(?:{move}|改个时间|换个时间)(?:一下|下)?$"),
    (Verb.MOVE_EVENT, "(?:推迟|改期|重新安排)(?:一下)?{target}$"),
    (
        Verb.PLACE_TASK,
        _SO
        + "{target}(?<=.)(?:安排|排|放|定)(?P<new>(?:[到在进] ?(?:{time}|{calendar})|{time}).*)",
    ),
    (Verb.PLACE_TASK, "{ba}{target}(?:安排|排)(?:一下|上|下)$"),
    (Verb.PLACE_TASK, "[给为]{target}(?:安排|排|找)[个点一下]*时间{new}"),
    (Verb.PLACE_TASK, "(?P<new>{time}?)(?:找|安排|排|抽)[个点]时间{target}$"),
    (
        Verb.DELETE_TASK,
        """
            (?:{want}|从{char}{1,10}?[里上中])?{remove}(?:一下|掉)?(?![了过]){target}(?<!了)
            (?:{stop}.*)?$""",
    ),
    (
        Verb.DELETE_TASK,
        "(?!(?!.*(?:{ba}|{time}|{that}|{task})).*取消了)"
        + _SO
        + "{target}(?:从{char}{1,10}?)?[给都]?{remove}"
        + _END,
    ),
    (
        Verb.DELETE_TASK,
        "(?P<target>{char}{1,30}?(?:{task}|{event}|会))(?:不要|不开|不用做|不做)了$",
    ),
    (
        Verb.COMPLETE_TASK,
        "我?(?:已经)?{ba}?{target}我?(?:已经?|都|终于|刚)?(?:{done}[了啦]|已完成)$",
    ),
    (Verb.CREATE_EVENT, _OPEN + "{book}{one}(?![了过得的])(?=.*(?:{time}|{meeting}|会$)){title}"),
    (
        Verb.CREATE_EVENT,
        "(?=.*{time})" + _OPEN + "(?:安排|预约|预留|留出|空出){one}(?![了过得的]){title}",
    ),
    (Verb.CREATE_EVENT, _OPEN + "{make}{one}(?![了过得的])(?=.*(?:{meeting}|{event})){title}"),
    (Verb.CREATE_EVENT, "(?=.{0,20}{calendar})" + _OPEN + "{make}{one}(?![了过得的]){title}"),
    (
        Verb.CREATE_EVENT,
        _OPEN
        + "[和跟与给为]{char}{1,15}?(?P<verb>(?:{book}|{make}){one})(?![了过好])(?=.*{meeting}).*",
    ),
    (
        Verb.CREATE_TASK,
        _OPEN
        + """
            (?:[记加]一?[条项](?=[：: ，,])|记个事儿?|记一?下|记一笔|记上|记录一下|备忘
            |添加(?![了过剂]))(?:一?个)?{title}""",
    ),
    (Verb.CREATE_TASK, "{ba}{name}记(?:一下|下来?|上)$"),
    (
        Verb.CREATE_EVENT,
        "(?!.*了)"
        + _OPEN
        + """
            [在和跟与为给把将]{char}{1,30}?(?P<verb>(?:添加|创建|设置|设定|安排|预约|预[定订]
            |标记|记下|加入){one})(?![的得]).*(?:{event}|{calendar}|{meeting})$""",
    ),
    (
        Verb.CREATE_EVENT,
        _OPEN
        + """
            (?:添加|设置|设定|保存|输入|放
            |记下){name}[到在进]{char}{0,12}?{calendar}[里上中]?{title}""",
    ),
    (
        Verb.CREATE_EVENT,
        _OPEN
        + """
            (?:计划|组织|举办|保留|保存|放|做|制作|需要){one}(?=.*{time})
            (?=.*(?:会议|事件|约会|预约)$){title}""",
    ),
    (Verb.CREATE_TASK, "(?=.*{time})" + _OPEN + "让我(?:{time})?(?:知道|记[得住起]){title}"),
    (Verb.CREATE_EVENT, "(?:更新|修改)我?的?{calendar}[，, ]?(?=.*{time}){title}"),
    (
        Verb.CREATE_TASK,
        _OPEN
        + """
            (?:[为给]|{ba})?{name}(?:给它)?{please}?(?:{make}|定|制作|做|发送?|安排|需要
            |要){one}(?![了过])(?:{char}{0,8}?){reminder}(?![了的]){title}""",
    ),
    (
        Verb.CREATE_EVENT,
        _OPEN
        + """
            (?:[为给]|{ba})?(?P<name>{char}{0,20}?)(?:{make}|{book})一?个
            (?P<title>{char}{0,20}?(?:{event}|会议|约会|预约).*)""",
    ),
    (
        Verb.CREATE_EVENT,
        _OPEN
        + """
            (?:{ba})?{name}(?:标记|标注|设置?|定)[为成]{char}{0,8}?
            (?:{event}|[假节生息念]日){title}""",
    ),
    (
        Verb.CREATE_EVENT,
        "(?=.*{calendar})(?=.*{time}){name}{please}?(?:{make}|标记|放)(?![了过的]){title}",
    ),
    (
        Verb.CREATE_TASK,
        "(?P<name>{char}{2,40}?)(?:的时候|时)?(?:{please}){0,2}{remind}(?![了过的]){title}",
    ),
)

COMMANDS = Commands(
    lead=phrase(r"(?:(?:{filler}|{please}|@\S+ )[，,！!：: ]*)*"),
    tail=phrase("""
        (?:[，, ]?(?:谢谢你?|多谢|谢了|麻烦了|辛苦了|好吗|好不好|行吗|行不行|可以吗|就行了?|就好了?)
        |{particle}|[。.！!？?~～ ]){1,6}$"""),
    request=phrase("""
        (?:能|可以|能否|可否)(?:帮|给|替|请|麻烦|把|提醒|通知我|为我|在|{make}|{book}|{remove})
        |^(?:请(?!问)|麻烦|帮我|你能)|(?:好吗|好不好|行吗|行不行|[，,]可以吗)[？?]?$"""),
    asks=phrase("[？?]$|[吗么呢][。！!]?$|[了完]没有?$"),
    doubt=phrase("""
        {whether}|{what}|如果|假如|假设|要是|万一|的话|也许|或许|可能|说不定|考虑|犹豫|本来|原本
        |差点|(?<![特分区个告识级类性])别(?!忘|人|让我忘)|不要(?!忘|了|让我忘|.*{task}了$)
        |不用(?!做了)|不必|不需要|不想|不能(?<!能不能)|无需|先不|暂不|(?:以后|回头|改天)再
        |不打算|没有?(?!问题)|不[删改加建排取]|听说|据说|[说问]过|说[，,：:要]|觉得|以为
        |^{they}(?!的|那)|(?:昨天|已经|刚刚?){char}{0,6}(?:{make}|{book}|{remove}|{move})[了过]
        |被(?!提醒|标记)|[真很挺](?:麻烦|难|烦)|^我?{time}把.*了$|^(?!.*{ba}).*[到在]{time}了$
        |想要?(?:做|搞|弄|制[定订]|写|开|起|整)|总是|老是|经常|每次|谢谢你
        |^(?:查|看看|检查|告诉|显示|列出)|快{done}|差不多|[建加排]好?了|过$"""),
    condition=phrase(
        "如果|假如|假设|要是|万一|的话|比如|^{they}(?!的|那)(?:说|问|{time})|听说|先别|先不"
    ),
    retraction=phrase("""
        (?:是什么|什么意思|怎么[弄做办样用操作]*|在哪[里儿]?|有什么用|有用|失败了?|成功了
        |了没有?|了[吗么]|好麻烦|太麻烦了?|算了|再说|比较好|更好|合适)
        (?:{particle}|[？?。！!])*$|先别[建加急]|还没想好
        |^(?!.*[问查想看]).*(?:有(?:什么|哪些|啥)|是几点|是什么时候)
        |^(?!.*(?:{task}[：:，, ]|提醒我)).*(?:{task}|提醒|通知|立项|日程|日历|清单)的?
        (?:功能|按钮|方法|流程|步骤|系统|工具|软件|应用|模块)
        |^(?!.*(?:{task}|项目|提醒我))(?=.*(?:想|能|可以)).*的
        (?:小程序|app|应用|工具|系统|功能|网站|机器人|插件)|这[个俩两]个?[词字]
        |(?:怎么|咋)[说写读拼]"""),
    forms=tuple((verb, phrase(form)) for verb, form in _FORMS),
    reminder=phrase("{remind}|{reminder}"),
    appointment=phrase("{meeting}"),
    chore=phrase("^(?:[和跟与陪带在]{char}{1,10}?)?{do}.|[要得]{do}|^(?:跑步|健身|游泳|瑜伽|自习)"),
    due=phrase("{time}[要得]?提?交(?![通流])|截止|到期|ddl|deadline"),
    idle=phrase("""
        了$|过$|^{they}|想|希望|打算|计划|目标|[好真太很挺][^了]{0,2}[累烦难早晚忙多棒]|居然
        |竟然|才|又要|天气|下雨|一般|通常|都|不|就行|就好|左右$|播放|新闻|闹钟|灯|信息|详情|检查
        |查[看询一]|^的|^(?:做完|完成|搞定|弄好|做好|交付|做出来)$"""),
    dislike=phrase("""
        (?:不想|不喜欢|不要|不愿意?|不希望|不能|别|不)再?(?:给我|帮我|被)?(?:在?{time})?
        (?:学习|工作|上班|加班|干活|开会|安排|排|看书|写作业|做事|打扰|学)"""),
    passing=phrase(
        """
            今|明[天早晚]|后天|昨|[这本下]个?(?:周|星期|礼拜)|现在|累|烦|困|先|暂时
            |[0-9一二三四五六七八九十][号日]不|了$"""
    ),
)
