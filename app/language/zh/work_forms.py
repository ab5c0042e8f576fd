"""Giving work an owner or a status, in Chinese."""

from app.language.reading import Verb

WORK_FORMS = (
    (
        Verb.ASSIGN_TASK,
        "{so}{target}(?:重新)?(?:分配|指派|分派|转派|改派|派|转交)给{owner}(?:{handle})?(?:一下)?$",
    ),
    (Verb.ASSIGN_TASK, "(?:分配|指派){target}给{owner}$"),
    (Verb.ASSIGN_TASK, "{so}{target}(?:改由|改让|交由|交给|分给|转给|换成?|由|让){owner}来?负责$"),
    (Verb.ASSIGN_TASK, "{so}{target}(?:改由|交由|交给|分给|转给){owner}{handle}$"),
    (Verb.ASSIGN_TASK, "{so}{target}的?负责人{change}[成为]{owner}$"),
    (Verb.ASSIGN_TASK, "(?!.*{time}){so}{target}就?(?:交|分|转)给(?P<owner>我)(?:好了|来)?$"),
    (
        Verb.SET_TASK_STATUS,
        """
            {so}{target}的?(?:状态)?{change}[为成回到]
            (?:(?P<in_progress>进行中)|(?P<blocked>受阻|阻塞|卡住)|(?P<to_do>未开始|待处理))了?$""",
    ),
    (Verb.SET_TASK_STATUS, "{so}{target}的?(?:状态{change}[为成回]|改回)(?P<to_do>待办)$"),
    (
        Verb.SET_TASK_STATUS,
        """
            (?!我?(?:已经?|又)?(?:开始|卡|被|受|阻)|.*(?:电脑|手机|电梯|网络?|鱼刺|视频|游戏|门)又?卡)
            {target}我?(?:已经?|又)?
            (?:(?P<in_progress>开始做)|(?P<blocked>卡住|被?阻塞|受阻))了$""",
    ),
)
