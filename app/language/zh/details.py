"""The small parts of a Chinese message."""

from app.language.grammar import Details
from app.language.zh.words import phrase

DETAILS = Details(
    naming=phrase("""
        (?:标题|名字|名称|题目|主题|内容|(?:项目|任务|计划)名(?![字称])|^名(?=[：:]))
        (?:就?(?:是|为|叫做?|写|用)[：: ]?|[：: ]|(?={quote}))|(?:命名|取名|起名)[为叫]?
        |名[为叫]|叫做|(?:^|(?<=[，, ]))就?叫(?![我醒车外])"""),
    title_start=phrase("""
        (?:{please}(?<!能)(?<!可以)|{particle}(?= |$)|[吧啊呀呗哦啦]|[：:、 —-]
        |我们?(?:需要|要|得|还要|有)|我(?=[去在和跟])|需要|必须|要(?!求)|得|约了
        |[别不]要?忘[了记](?=.{2})|有一?[个场节]|有(?={meeting})|一[个场次下]|个(?![人性])|关于
        |的|就是|是(?!否)|说(?![明服])|{that}(?=.{2})|嗯|为了|用来|用于|去(?={do}))*"""),
    title_end=phrase("""
        (?:{particle}(?<![酒网]吧)|[：:、 .~～]|一下|请$|的事情?儿?|这件事|(?<!目)的|就行|就好
        |截止|到期|[要得]交){1,4}$"""),
    timed=phrase("""
        (?:截止(?:时间|日期)?|ddl|deadline|时间)?[是到为：:]?(?:定?在|于|从)? ?{time} ?
        (?:的时候|开始|的)?|(?:大概|大约|预计|估计|差不多)?
        (?:需要|要|花|用时?|持续|时长)? ?{length}(?:左右)?的?
        |(?:大概|大约|预计|估计)?(?:需要|要|花|用)?(?<!第){count}节(?!课)(?:左右)?"""),
    describing_time=phrase(r"(?<=\w)(?<![个我在于是为要]){time}(?=的)"),
    remark=phrase("""
        (?:这个|这事|挺|标记?为|设为|优先级|[且又但而也和]|{rank}|的| |{particle})+|谢谢你?
        |别忘了|不然.*|怕忘.*|负责人.*|(?:交|分配?|派|指派)给.{1,5}|给(?:[小老阿].|[我他她])
        |.{1,4}(?:负责|来做|跟进)|优先级.*|p[0-3]|免得.*|因为.*|{filler}|{please}|就行|就好
        |[做写弄]?完成?|要做|重复|{that}|一[个些件]?(?:东西|事情?|项目?)"""),
    target_noise=phrase("""
        ^(?:{ba}|我的|我们的|我|的|{that}|刚才|刚刚|关于|所有的?|全部|整个|{task}|日程|[：: ])+
        |(?:的|{that}|{task}|日程|事件|安排|偏好|整个系列|以后|全部|都|给|也|先|再|就|帮我
        | ){1,5}$"""),
    choice=phrase("(?!.*一下).+{that}$"),
    task=phrase("{task}|{list}"),
    event=phrase("日程|事件|{calendar}"),
    important=phrase("重要|高优先|优先级.{0,3}高"),
    unimportant=phrase("不太?重要|低优先|优先级.{0,3}低"),
    urgent=phrase("紧急|[加很着]急|最高"),
    not_urgent=phrase("不太?[紧着]?急"),
    sections=phrase("(?<!第)({count})节(?!课)"),
    ordinal=phrase(r"第({nth})(?![天周次节章])|(最后|前者|后者)|^选?([1-9]|1\d|20)号?$"),
    from_the_end=phrase("倒数"),
    correction=phrase("""
        (?:(?:不是{place}|不是|不对|不|错了|说错了)[，, ]*(?:我说的|我是说|应该)?是?)?
        (?P<place>{place})"""),
    listed=phrase(r"""
        (?:{ba}|那|刚才|上面|的)*{place}(?:{task}|{event}|会议?|[我也都给先就])*|[1-9]|1\d|20"""),
    numbers={
        **{word: value for value, word in enumerate("一二三四五六七八九十", 1)},
        **{f"十{word}": value for value, word in enumerate("一二三四五六七八九", 11)},
        **{"二十": 20, "两": 2, "最后": -1, "前者": 1, "后者": -1},
    },
    also_remind=phrase("""
        (?:[，,；; ]|并且?|(?=提前))(?:{please}|到时候?|然后|并)*
        (?:提前(?P<before>{length})|(?P<at>{time}))?(?:{please})*(?:{remind}|提醒|设个提醒)$"""),
    earlier=phrase("提前|提早|往前|早"),
    later=phrase("推|延[后期迟]|顺延|往后|晚|迟"),
    series=phrase("整个系列|所有|全部|以后都?|每[周天次]"),
    items_start=phrase(
        "[，, ]?(?:里面|内容)?(?:包括|包含|分为|分成|分别是|任务有|步骤是)[：:]?|[：:\\n]|[，,]有"
    ),
    item_gap=phrase(
        r"[、，,；;。\n]|以及|还有|然后|(?<!\S)\d{1,2}[.)](?!\d)|(?<=\w\w)和(?=\w{2,8}$)"
    ),
)
