"""The shapes of a command in Chinese. The first that fits wins, so the loosest come last."""

from app.language.reading import Verb

FORMS = (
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
    (Verb.UPDATE_TASK, "(?:{remove}|关掉|关闭)(?![了过]){target}的?(?P<unwanted>提醒){end}"),
    (Verb.UPDATE_TASK, "{so}{target}的?(?P<unwanted>提醒)[给都]?(?:{remove}|关掉|关了|关闭){end}"),
    (
        Verb.DELETE_EVENT,
        """
            我?(?P<series>以后|今后)我?都?不再?(?:去|参加|[开上](?=.{2,}了))?{target}了[，, ]*
            (?:{please}|{ba}|{that}|都|全部?)*{remove}了?$""",
    ),
    (
        Verb.DELETE_EVENT,
        """
            (?=.*{time})(?!.*(?:{they}|{hearsay}|[你再]))(?P<stated>我?)
            (?P<target>{ours}(?:{time}{1,2}(?:的(?:(?!的){char}){0,10}?|{ours}{course}?)|{course}?)
            (?:[组例周班晨早晚年约聚]|{lesson})?{lesson}
            (?<![^的个场组例周班晨早晚年约聚审享论布盘动步谈辩讨目门]会){time}?)
            我?就?(?:不[上开办考去]|停课?)了$""",
    ),
    (
        Verb.DELETE_EVENT,
        """
            (?!.*(?:{they}|[你再]))(?P<stated>我?)
            (?P<day>{time})不(?:去?上|开|去|参加)(?P<target>{char}{0,12}?{lesson})了$""",
    ),
    (Verb.CREATE_TASK, "{opening}(?:到时候?|提前{length})?{remind}(?![了过的]){title}"),
    (
        Verb.UNPLACE_TASK,
        "{so}{target}从我?的?{calendar}[上里中]?面?(?:{remove}|拿下来|撤下来?|移出|移走){end}",
    ),
    (Verb.UNPLACE_TASK, "{so}{target}(?:移出|撤出){calendar}{end}"),
    (Verb.UNPLACE_TASK, "(?:取消安排|从我?的?{calendar}[上里中]?(?:拿掉|撤下)){target}{end}"),
    (
        Verb.UNPLACE_TASK,
        "{remove}(?![了过]|.*{time}的(?:所有|全部)?的?安排){target}的(?:安排|时间块){end}",
    ),
    (Verb.UNPLACE_TASK, "{so}(?!.*{time}的安排){target}的(?:安排|时间块)[给都]?{remove}{end}"),
    (
        Verb.SWAP_EVENTS,
        """
            {so}{target}[和跟与同]{other}的?(?:时间)?(?:[对互调交]换|对调|换(?=一?下|个|$))
            (?:一?下|个)?(?:时间|位置|顺序)?$""",
    ),
    (Verb.SWAP_EVENTS, "(?:[对互调交]换|对调)(?:一?下)?{target}[和跟与]{other}(?:的时间)?$"),
    (
        Verb.UPDATE_TASK,
        "{so}{target}(?:改名|重命名|更名|改叫|的?(?:标题|名字|名称)[改换])[为成叫]?{title}",
    ),
    (
        Verb.COMPLETE_TASK,
        "{so}{target}的?(?:状态)?(?:{change}[为成]?已?(?:完成|做完)|打个?勾|勾掉|勾上|划掉){end}",
    ),
    (Verb.COMPLETE_TASK, "标记{target}为?已?完成$"),
    (Verb.COMPLETE_TASK, "(?:我?已?经?(?:完成|做完|写完|搞定)了|勾掉|完成(?={task})){target}$"),
    (
        Verb.UPDATE_TASK,
        """
            {so}{target}的?(?P<task>截止(?:时间|日期)?|ddl|deadline|优先级|提醒(?:时间)?
            |预计时长)(?:{move}|{change})[到成为至]?{new}""",
    ),
    (Verb.UPDATE_TASK, "{so}{target}{change}[成为到]?(?P<new>(?:{rank}|{count}节).*)"),
    (
        Verb.CREATE_PLAN,
        """
            {opening}{start}{one}(?P<name>{char}{0,30}?)(?<![了过])
            (?:计划表?(?!书)|{list}(?<!待办)(?<!事项)(?<!备忘录))
            (?=$|{stop}|[：: 叫名标包用]|{quote}){title}""",
    ),
    (Verb.CREATE_PROJECT, "{opening}{open}{one}{about}项目(?=$|{stop}|[：: 叫名]|{quote}){title}"),
    (Verb.CREATE_PROJECT, "(?:立项|立个项|(?:新建|创建)项目){title}"),
    (Verb.CREATE_PROJECT, "(?:{ba}|给){name}立个?项$"),
    (Verb.CREATE_TASK, "{opening}{open}{one}(?:(?:{rank}[且又的但]?){1,2})?{task}{title}"),
    (Verb.CREATE_EVENT, "{opening}(?:{make}|{book}){one}{event}{title}"),
    (Verb.CREATE_PLAN, "{opening}(?:创建|新建|建立|建){one}(?:计划|清单|列表){title}"),
    (
        Verb.CREATE_TASK,
        "{opening}(?:{make}|{book}|发送?|来|给我){one}{about}{reminder}(?!我){title}",
    ),
    (Verb.CREATE_TASK, "{opening}{open}{one}{about}{task}(?=$|{stop}|[：: ]){title}"),
    (Verb.CREATE_TASK, "(?:新的?{task}|(?:{task}|提醒)[：:]){title}"),
    (Verb.CREATE_PLAN, "新的?(?:计划|{list})(?=$|[：: ]){title}"),
    (Verb.CREATE_EVENT, "(?:新的?{event}|{event}[：:]){title}"),
    (
        Verb.CREATE_EVENT,
        """
            {opening}(?:{ba}|{make})?{name}
            (?:{into}|到)我?的?{char}{0,8}?{calendar}[里上中]?面?{title}""",
    ),
    (
        Verb.CREATE_TASK,
        """
            {opening}(?:{ba}|{make})?{name}(?:{into}|[记设建加列][成为])我?的?{char}{0,10}?
            (?:{list}|{task})[里上中]?面?{title}""",
    ),
    (
        Verb.CREATE_TASK,
        "{opening}{make}{name}[到进至]{char}{0,10}?(?:{list}|{task})[里上中]?{title}",
    ),
    (
        Verb.CREATE_TASK,
        """
            [在往向给]?{char}{0,10}?{list}[里上中]?面?(?:再|还?需?要)?(?:{make}|写上|放)
            (?![了过的]){one}{title}""",
    ),
    (Verb.CREATE_EVENT, "{opening}{calendar}?[里上中]?(?:标记|标注|标出)为?{title}"),
    (
        Verb.MOVE_EVENT,
        """
            (?!{so}(?:设置?|标记?){time}.{2}){so}{target}的?(?:时间)?
            (?P<new>(?:{move}|{change})[到成为至在]? ?(?:{time}|{length}).*)""",
    ),
    (
        Verb.MOVE_EVENT,
        "(?=推迟|提前|延后|调整|修改|移动|挪)(?:{move}|{change}){target}[到至为](?P<new>{time}.*)",
    ),
    (Verb.MOVE_EVENT, "{ba}{target}(?:{move}|改个时间|换个时间)(?:一下|下)?$"),
    (Verb.MOVE_EVENT, "(?:推迟|改期|重新安排)(?:一下)?{target}$"),
    (
        Verb.PLACE_TASK,
        """
            {so}{target}(?<=[^安预我想要你])(?:安排|排|放|定)
            (?P<new>(?:[到在进] ?(?:{time}|{calendar})|{time}).*)""",
    ),
    (Verb.PLACE_TASK, "{ba}{target}(?:安排|排)(?:一下|上|下)$"),
    (Verb.PLACE_TASK, "[给为]{target}(?:安排|排|找)[个点一下]*时间{new}"),
    (Verb.PLACE_TASK, "(?P<new>{time}?)(?:找|安排|排|抽)[个点]时间{target}$"),
    (
        Verb.DELETE_TASK,
        """
            (?:{want}|从{char}{1,10}?[里上中])?{remove}(?:一下|掉)?(?![了过的]){target}(?<!了)
            (?:{stop}.*)?$""",
    ),
    (
        Verb.DELETE_TASK,
        """
            (?!(?!.*(?:{ba}|{time}|{that}|{task})).*取消了){so}{target}
            (?:从{char}{1,10}?)?[给都]?{remove}{end}""",
    ),
    (
        Verb.DELETE_TASK,
        """
            (?:(?!.*{time})|(?={ba}?{ours}(?:{time}|{course}|[和跟与组例周班])))
            (?!.*{time}(?:{they}|{person})的)
            (?P<target>{char}{1,30}?(?:{task}|{event}|会))(?:不要|不开|不用做|不做)了$""",
    ),
    (Verb.DELETE_TASK, "不要(?P<target>{char}{1,30}?{task})了$"),
    (
        Verb.COMPLETE_TASK,
        "我?(?:已经)?{ba}?{target}我?(?:已经?|都|终于|刚)?(?:{done}[了啦]|已完成)$",
    ),
    (
        Verb.CREATE_TASK,
        """
            (?!.*{time}){opening}(?:记一?下|记一笔|记上|记录一下)
            (?=[：: ，,]|{do})(?!.*{event}){title}""",
    ),
    (
        Verb.CREATE_EVENT,
        "{opening}{book}{one}(?![了过得的队])(?!.*了$)(?=.*(?:{time}|{meeting}|会$)){title}",
    ),
    (
        Verb.CREATE_EVENT,
        "(?=.*{time}){opening}(?:安排|预约|预留|留出|空出){one}(?![了过得的]){title}",
    ),
    (
        Verb.CREATE_EVENT,
        "{opening}{make}{one}(?![了过得的]|录?显示)(?=.*(?:{meeting}|{event})){title}",
    ),
    (Verb.CREATE_EVENT, "(?=.{0,20}{calendar}){opening}{make}{one}(?![了过得的]){title}"),
    (
        Verb.CREATE_EVENT,
        """
            {opening}[和跟与给为]{char}{1,15}?(?P<verb>(?:{book}|{make}){one})(?![了过好])
            (?=.*{meeting}).*""",
    ),
    (
        Verb.CREATE_TASK,
        """
            {opening}(?:[记加]一?[条项](?=[：: ，,])|记个事儿?|记一?下|记一笔|记上|记录一下|备忘
            |添加(?![了过剂]))(?:一?个)?{title}""",
    ),
    (Verb.CREATE_TASK, "{ba}{name}记(?:一下|下来?|上)$"),
    (
        Verb.CREATE_EVENT,
        """
            (?!.*了){opening}[在和跟与为给把将]{char}{1,30}?
            (?P<verb>(?:添加|创建|设置|设定|安排|预约|预[定订]|标记|记下|加入){one})(?![的得]).*
            (?:{event}|{calendar}|{meeting})$""",
    ),
    (
        Verb.CREATE_EVENT,
        """
            {opening}
            (?:添加|设置|设定|保存|输入|放
            |记下){name}[到在进]{char}{0,12}?{calendar}[里上中]?{title}""",
    ),
    (
        Verb.CREATE_EVENT,
        """
            {opening}(?:计划|组织|举办|保留|保存|放|做|制作|需要){one}(?=.*{time})
            (?=.*(?:会议|事件|约会|预约)$){title}""",
    ),
    (Verb.CREATE_TASK, "(?=.*{time}){opening}让我(?:{time})?(?:知道|记[得住起]){title}"),
    (Verb.CREATE_TASK, "用{name}更新{char}{0,10}?{list}$"),
    (
        Verb.CREATE_EVENT,
        "我?的?{calendar}[里上中]?面?再?(?:{make}|写上|放)(?![了过的]){one}{title}",
    ),
    (
        Verb.CREATE_EVENT,
        """
            (?=.*{meeting})(?=.*{time}){name}{please}?(?:(?:添加|记下|保存|标记)(?:它|这个)
            |{ba}(?:它|这个)(?:加上|记下来?))$""",
    ),
    (Verb.CREATE_TASK, "{char}{0,10}?帮我记一?下[：: ，,]{title}"),
    (Verb.CREATE_EVENT, "(?:更新|修改)我?的?{calendar}[，, ]?(?=.*{time}){title}"),
    (
        Verb.CREATE_TASK,
        """
            {opening}(?:[为给]|{ba})?{name}(?:给它)?{please}?
            (?:{make}|定|制作|做|发送?|安排|需要|要)(?![了过])(?<!记(?=得)){one}
            (?:{char}{0,8}?){reminder}(?![了的我]){title}""",
    ),
    (
        Verb.CREATE_EVENT,
        """
            {opening}(?:[为给]|{ba})?(?P<name>{char}{0,20}?)(?:{make}|{book})一?个
            (?P<title>{char}{0,20}?(?:{event}|会议|约会|预约).*)""",
    ),
    (
        Verb.CREATE_EVENT,
        """
            {opening}(?:{ba})?{name}(?:标记|标注|设置?|定)[为成]{char}{0,8}?
            (?:{event}|日$|[假节生息念]日){title}""",
    ),
    (
        Verb.CREATE_EVENT,
        "(?=.*{calendar})(?=.*{time}){name}{please}?(?:{make}|标记|放)(?![了过的]){title}",
    ),
    (
        Verb.CREATE_TASK,
        """
            (?!.{0,3}[叫喊催]我)(?P<name>{char}{2,40}?)(?:的时候|时)?(?:{please}){0,2}{remind}
            (?![了过的]){title}""",
    ),
)
