"""Giving work an owner or a status, in Chinese."""

from app.language.reading import Verb

# Keys and homework are handed over too, so the looser forms need what is plainly work.
# Only after "把" is any name safe: elsewhere its first words may be a regret or a wish.
_WORK = """(?!.*(?:{time}|已经|[不是]|{hearsay}|上[次回]|[以之]前|当[时初]
    |原来|一直|一般|通常|[想怕]))
    {so}(?!.*[把将])
    (?P<target>{that}?|(?:(?<=[把将]){char}{0,24}?|(?>{feature}){0,16}?){job}) ?[就也都先还]?"""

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
        Verb.ASSIGN_TASK,
        _WORK + "(?:[交分转]给|交由) ?(?P<owner>{person})(?<![了过的])(?:好了|来)?$",
    ),
    (Verb.ASSIGN_TASK, _WORK + "(?<=[块务])(?:给|归) ?(?P<owner>{person})(?<![了过的看用])$"),
    (
        Verb.ASSIGN_TASK,
        _WORK
        + """(?:改?[让由]|换成?|[交分转]?给) ?(?P<owner>{person}|我) ?
            (?:[来去]?(?:[做写弄搞改跟]|处理|跟进|接手?|开发)|(?<!我)来)(?:一下|好了)?$""",
    ),
    (
        Verb.ASSIGN_TASK,
        """
            (?!.*{time})让 ?(?P<owner>{person}) ?[来去]?(?:负责|做|跟进|接手|处理)(?:一下)?
            (?P<target>{that}|{char}{0,24}?{job})$""",
    ),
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
