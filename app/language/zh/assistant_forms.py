"""Looser ways to ask for a reminder or an event, as people speak to a voice assistant."""

from app.language.reading import Verb

ASSISTANT_FORMS = (
    (Verb.CREATE_TASK, "{opening}(?:新的?)?(?:重复的?)?(?:提醒|闹钟)$"),
    (Verb.CREATE_TASK, "{opening}提醒(?={do}|{that}|关于|有关|[他她你]|.*{meeting}){title}"),
    (Verb.CREATE_TASK, "{opening}通知(?=大家|.*{time}.*{meeting})(?=.*{time}){title}"),
    (Verb.CREATE_TASK, "(?:[别不]要?让我(?:错过|漏掉)|确保我(?={time}|不会|记)){title}"),
    (
        Verb.CREATE_TASK,
        """
            {opening}{name}(?:[之以]?前|的时候|(?<=开始)时|到时间了?){length}?{please}?
            (?:告诉我|告知我|警告我|让我知道|跟我说)(?:一下|一声)?$""",
    ),
    (
        Verb.CREATE_TASK,
        """
            {opening}(?:[为给在])?{name}{please}?
            (?:提个醒|(?:发出|发送?|收到|得到|留){one}{char}{0,12}?(?:{reminder}|便条)$){title}""",
    ),
    (Verb.CREATE_TASK, "{opening}[为给]{name}(?:提醒|通知)$"),
    (Verb.CREATE_TASK, "{opening}一个{about}{reminder}$"),
    (Verb.CREATE_TASK, "{name}{reminder}{please}(?:{make}|定){one}$"),
    (Verb.CREATE_EVENT, "新的?(?={occasion}){title}"),
    (Verb.CREATE_EVENT, "日历(?:事件|活动|条目|提醒)(?=.*{time}){title}"),
    (Verb.CREATE_EVENT, "{opening}用{name}更新我?的?{calendar}$"),
    (Verb.CREATE_EVENT, "(?:查看|打开|检查)我?的?{calendar}(?:并且?|然后|再){make}{one}{title}"),
    (
        Verb.CREATE_EVENT,
        """
            {opening}(?:{ba}|让|使)?{name}(?:{time}重复|(?<=事件|活动|会议|提醒)重复
            |(?:[设改变][置定]?[为成]|成为)(?:定期|重复|循环|经常性|{time}的)(?:的?{occasion})?)$""",
    ),
    (Verb.CREATE_EVENT, "{opening}重复{name}(?:{occasion}|{reminder})(?P<title>{time}?)$"),
    (
        Verb.CREATE_EVENT,
        """
            {opening}(?:{enter}|{make}|{book}){one}(?![了过得的好])(?!.*(?:[很太]|显示|了$))
            (?=.*(?:{occasion}|{calendar})){title}""",
    ),
    (
        Verb.CREATE_EVENT,
        """
            {opening}(?:(?:设[置定]|注明|写下|输入|登记)(?={time})
            |(?:计划|组织|敲定|邀请){one}(?=.*{time})(?=.*{occasion})){title}""",
    ),
    (Verb.CREATE_EVENT, "{opening}发送?{one}(?P<name>{char}{0,20}?{occasion})的?邀请{title}"),
    (
        Verb.CREATE_EVENT,
        """
            (?=.*(?:{time}|{occasion})){opening}(?:{ba}{name}(?:保存|存|标记?|记|空|留)
            (?:一下|[下起出]来|好|着|上)?)$""",
    ),
    (
        Verb.CREATE_EVENT,
        """
            (?=.*{time})(?=.*{occasion}){name}(?:{please}(?:{enter}|{make}|{book})(?:它|这个)?
            |(?:{enter}|{make})(?:一下|下来|上|进去))$""",
    ),
    (
        Verb.CREATE_EVENT,
        "{opening}{ba}?(?=.*{time}){name}[标设][记置注]?[为成](?P<title>忙碌?|休[息假]|请假|重要)$",
    ),
    (
        Verb.CREATE_EVENT,
        "{opening}[为给和跟与]{name}(?:{make}|{book}|做){one}(?:{occasion}|记录)$",
    ),
    (Verb.CREATE_EVENT, "{want}(?P<name>[和跟与]{char}{1,12}?)(?:预约|约个?时间)$"),
    (
        Verb.CREATE_EVENT,
        """
            (?=.*{time})(?!.*[好真太很][累烦忙]){opening}我?{time}?(?P<stated>有)一?[个场次]
            (?=.*(?:预约|约会|会议|会面|面试|事件|活动)(?:[在是于]?{time})?$){title}""",
    ),
    (
        Verb.CREATE_TASK,
        """
            (?:记得|记着|[别不]要?忘[了记])(?=.*{time})(?!.*[了过]$)
            (?=.*(?:{meeting}|{occasion})){title}""",
    ),
    (Verb.CREATE_TASK, "(?=.*{time}){name}(?:记得|请)(?:告诉我|让我知道)$"),
    (Verb.CREATE_TASK, "(?:开启|启动|启用|激活|准备){one}{about}{reminder}$"),
    (Verb.CREATE_TASK, "一个{about}{reminder}(?=[在于]?{time}|关于|让我|去){title}"),
    (Verb.CREATE_TASK, "{opening}{ba}{name}(?:作为|当作|做成|变成){one}{reminder}$"),
    (Verb.CREATE_EVENT, "编辑我?的?{calendar}[，, ]?{make}{one}{title}"),
    (Verb.CREATE_EVENT, "{opening}{ba}{name}{enter}我?的?{calendar}[里上中]?$"),
    (Verb.CREATE_EVENT, "{opening}(?:保留|屏蔽|锁定|占用)(?={time}){title}"),
    (Verb.CREATE_EVENT, "{opening}{ba}我?的?{name}(?<={time})(?:空|留)出来?{title}"),
    (Verb.CREATE_EVENT, "{opening}(?:做|弄|搞)一?个(?=.*{time})(?=.*(?:{event}|会议)$){title}"),
    (Verb.CREATE_EVENT, "{opening}预约(?={do}|理发|.{1,6}(?:医生|门诊)$){title}"),
)
