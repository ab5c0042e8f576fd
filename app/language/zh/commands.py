"""What makes a Chinese sentence a command, and what shows that it is not one."""

from app.language.grammar import Commands
from app.language.zh.assistant_forms import ASSISTANT_FORMS
from app.language.zh.forms import FORMS
from app.language.zh.words import phrase
from app.language.zh.work_forms import WORK_FORMS

COMMANDS = Commands(
    lead=phrase(r"(?:(?:{filler}|{please}|@\S+ )[，,！!：: ]*)*"),
    tail=phrase("""
        (?:[，, ]?(?:谢谢你?|多谢|谢了|麻烦了|辛苦了|好吗|好不好|行吗|行不行|可以吗|就行了?|就好了?)
        |{particle}|[。.！!？?~～ ]){1,6}$"""),
    request=phrase("""
        (?:能|可以|能否|可否)(?:帮|给|替|请|麻烦|把|提醒|通知我|为我|在|让|{enter}
        |{make}|{book}|{remove})
        |^(?:请(?!问)|麻烦|帮我|你能|你会(?=提醒我))
        |(?:好吗|好不好|行吗|行不行|可以吗)[？?]?$"""),
    asks=phrase("[？?]$|[吗么呢][。！!]?$|[了完]没有?$"),
    doubt=phrase("""
        {whether}|{what}|如果|假如|假设|要是|万一|的话|也许|或许|可能|说不定|考虑|犹豫|本来|原本
        |差点|(?<![特分区个告识级类性])别(?!忘|人|让我[忘错])
        |不要(?!忘|了|让我[忘错]|.*{task}了$)
        |不用(?!做了)|不必|不需要|不想(?!错过|忘)
        |不能(?<!能不能)|无需|先不|暂不|(?:以后|回头|改天)再
        |不打算|没有?(?!问题)|不[删改加建排取]|听说|据说|[说问]过|说[，,：:要]|觉得|以为
        |^{they}(?!的|那)|(?:昨天|已经|刚刚?){char}{0,6}(?:{make}|{book}|{remove}|{move})[了过]
        |被(?!提醒|标记)|[真很挺](?:麻烦|难|烦)|^我?(?:{time}|得|必须)把.*了$
        |^(?!.*{ba}).*[到在]{time}了$
        |想要?(?:做|搞|弄|制[定订]|写|开|起|整)(?!一?个{reminder}$)|总是|老是|经常|每次|谢谢你
        |(?:需要|想|要)(?:查|看看)(?=.*{reminder}$)
        |^(?:(?:查|检查)(?!.*并{make})|看看|告诉|显示|列出)|快{done}|差不多|[建加排]好?了|(?<!错)过$"""),
    condition=phrase(
        "如果|假如|假设|要是|万一|的话|比如|^{they}(?!的|那)(?:说|问|{time})|听说|先别|先不"
    ),
    retraction=phrase("""
        (?:是什么|什么意思|怎么[弄做办样用操作]*|在哪[里儿]?|有什么用|有用|失败了?|成功了
        |了没有?|[很真挺](?:头疼|方便|难|麻烦|好用|简单|重要的事)|了[吗么]|好麻烦|太麻烦了?|算了
        |再说|比较好|更好|合适)(?:{particle}|[？?。！!])*$|先别[建加急]
        |(?:{make}|{remove}){one}(?:{task}|项目|{event})(?:之[前后]|以[前后]|的时候)|的原因是
        |还没想好|^(?!.*[问查想看]).*(?:有(?:什么|哪些|啥)|是几点|是什么时候)
        |^(?!.*(?:{task}[：:，, ]|提醒我)).*(?:{task}|提醒|通知|立项|日程|日历|清单)的?
        (?:功能|按钮|方法|流程|步骤|系统|工具|软件|应用|模块)
        |^(?!.*(?:{task}|项目|提醒我))(?=.*(?:想|能|可以)).*的
        (?:小程序|app|应用|工具|系统|功能|网站|机器人|插件)|这[个俩两]个?[词字]
        |(?:怎么|咋)[说写读拼]|^(?:我|最近|{time})+(?:{make}|{book})的{char}{1,4}$"""),
    forms=tuple((verb, phrase(form)) for verb, form in (*WORK_FORMS, *FORMS, *ASSISTANT_FORMS)),
    duties=(
        (
            phrase("""
                (?:我(?={time}?{must}))?(?=.{0,4}{time}){time}?(?P<must>{must})?{time}?把
                (?!.*(?:{they}|{task}|{calendar}|{list})){name}给?
                (?P<work>提交|打印|整理|处理|准备|[交写做填发寄还缴付买取改看背办订])[完好掉]?了?$"""),
            r"\g<work>\g<name>",
        ),
        (
            phrase("""
                我?{time}我?就?要?(?P<occasion>考)(?![虑察验试])(?P<name>{char}{1,12}?)了?[，, ]+
                我?还?(?:估计|大概|至少)?(?P<must>{must})花?{length}?(?P<work>{revise}){length}?$"""),
            r"\g<work>\g<name>",
        ),
        (
            phrase("""
                (?!.*(?:{they}|[不没别]))我?(?=[^，,]{0,14}{time}){time}?(?:有一?[个场门]?)?
                (?P<name>{char}{0,12}?)(?:{time}[要有]?)?
                (?P<occasion>考试|期[中末]考?|测验|小测|面试|答辩|汇报|演讲)
                (?:[是在]?{time})?[，, ]+
                我?还?(?:估计|大概|至少)?(?P<must>{must})花?{length}?(?P<work>{revise}){length}?$"""),
            r"\g<work>\g<name>\g<occasion>",
        ),
    ),
    noting=phrase("(?:记一?下|记一笔|记上|记录一下|备忘)"),
    reminder=phrase("{remind}|{reminder}"),
    appointment=phrase("{meeting}"),
    chore=phrase("^(?:[和跟与陪带在]{char}{1,10}?)?{do}.|[要得]{do}|^(?:跑步|健身|游泳|瑜伽|自习)"),
    errand=phrase("""
        ^(?:去{char}{0,4}?)?(?:买|取(?!消|得|决)|寄|缴|还(?=[书钱款车]|信用卡)|交(?![通流给往])|修(?!改)
        |续费|报销)(?![的得到不了过完]|.*[好真太很挺]){char}{1,12}$"""),
    due=phrase("{time}{must}?[提上]?交(?![通流])|截止|到期|ddl|deadline"),
    idle=phrase("""
        了$|过$|有点|的人|^(?:我的?)?{they}|想|希望|打算|计划|目标
        |[好真太很挺][^了]{0,2}[累烦难早晚忙多棒]|居然|竟然|才|又要|天气|下雨|一般|通常|都|不
        |就行|就好|左右$|播放|新闻|闹钟|灯|信息|详情|检查|查[看询一]|^的
        |^(?:做完|完成|搞定|弄好|做好|交付|做出来)$"""),
    dislike=phrase("""
        (?:不想|不喜欢|不要|不愿意?|不希望|不能|别|不)再?(?:给我|帮我|被)?(?:在?{time})?
        (?:学习|工作|上班|加班|干活|开会|安排|排|看书|写作业|做事|打扰|学)"""),
    passing=phrase(
        """
            今|明[天早晚]|后天|昨|[这本下]个?(?:周|星期|礼拜)|现在|累|烦|困|先|暂时
            |[0-9一二三四五六七八九十][号日]不|了$"""
    ),
)
