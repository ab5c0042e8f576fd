"""The traditional characters that the grammars know by their simplified forms."""

_TRADITIONAL = (
    "點時鐘週禮個後兩號這來內過幾會兒間頭節國慶聖誕婦勞動師萬雙親復曆陰臘開學試畢辯課遲"
    "於為從約預計續長對關樓線門館廳議見問題報氣裡裏當與別說證級準黃結電選體須該讓數歲"
    "請設鬧幫記錄創劃務項標刪將給訂訴發複紀單嗎麼沒煩謝辦換調進輸寫條場顯話飯醫買誰經"
)
_SIMPLIFIED = (
    "点时钟周礼个后两号这来内过几会儿间头节国庆圣诞妇劳动师万双亲复历阴腊开学试毕辩课迟"
    "于为从约预计续长对关楼线门馆厅议见问题报气里里当与别说证级准黄结电选体须该让数岁"
    "请设闹帮记录创划务项标删将给订诉发复纪单吗么没烦谢办换调进输写条场显话饭医买谁经"
)
SIMPLIFIED = dict(zip(_TRADITIONAL, _SIMPLIFIED, strict=True))
