"""What words do in a claim: the languages of eastern Asia."""

from __future__ import annotations

from ..words import Vocabulary

CHINESE = Vocabulary(
    "zh",
    """
filler: 的 了 现在 目前 已经 一直 总是 通常 很 非常 也 都 还 再 每 个 只 一个 一只 一名 今年 对
self: 用户 我 我们
link place: 在 于
and: 和 或 、
stop: 但是 但 因为
not: 不 没 从不 别 未 戒
is: 是 为 改为 改到
verb have: 有 养
verb use: 使用 用
verb prefer: 偏好 更喜欢
verb enable: 启用 开启 !禁用 !关闭
verb: 开始 结束 监听 运行
one place: 住在 居住在 住 位于 搬到 放在 生活在
one employer: 就职于 任职于 工作 上班
one name: 叫 名叫 名字
one born: 出生
one host: 部署在
many like: 喜欢 爱 喜爱 !讨厌
many: 会说 会 吃 喝 玩 学 过敏 去过 去了 买 以前 曾经 支持 想
plain: 会议 周会 例会 开会
attribute: 最喜欢/最爱 地址 邮箱 职业 默认 时区 经理 老板 妻子 丈夫 负责人 编辑器 电话 手机 系统
    语言 专业
several: 朋友 同事 哥哥 弟弟 姐姐 妹妹 女儿 儿子
label: 房间 会议室 订单
number 0: 零 一 二/两 三 四 五 六 七 八 九 十
unit age: 岁
unit clock: 点
unit money: 元/块
when weekday: 周一/星期一 周二/星期二 周三/星期三 周四/星期四 周五/星期五 周六/星期六
    周日/星期日/星期天
rival colour: 红色 蓝色 绿色 黄色 黑色 白色 灰色 紫色
rival shade: 深色/暗色 浅色/亮色
rival marital: 已婚 单身/未婚
rival daytime: 上午/早上 下午 晚上
""",
    rewrites=(
        (r"在(\w{2,12}?)(?:工作|上班)", r"就职于\1"),
        (r"对(\w{1,12}?)是?过敏", r"过敏\1"),
        (r"(总部|公司|办公室|服务器|学校|家)在", r"\1位于"),
        (r"(\d+)月(\d+)[日号]", r"\1-\2"),
    ),
    caseless=True,
    unspaced=True,
)

JAPANESE = Vocabulary(
    "ja",
    """
filler: の を に で へ も が さん 今 現在 いつも とても もう 毎
self: ユーザー 私 僕
and: 、
not: ない
is: は
verb use: 使 使用
verb: 始 開始 終
one place: 住 在住 引っ越
one employer: 働 勤 勤務
one name: 名前
one born: 生まれ 出身
many like: 好き 大好き !嫌い !大嫌い !苦手
many: 話 食 飲 弾 勉強 アレルギー 行った 買 以前 昔 飼
plain: 電話
attribute: 一番好きな/好きな/お気に入り 住所 職業 上司 担当者 エディタ 言語
several: 友達 同僚 兄 弟 姉 妹 娘 息子
label: 部屋 会議室
number 1: 一 二 三 四 五 六 七 八 九 十
unit age: 歳
unit clock: 時
unit money: 円
when weekday: 月曜日/月曜 火曜日/火曜 水曜日/水曜 木曜日/木曜 金曜日/金曜 土曜日/土曜 日曜日/日曜
rival colour: 赤 青 緑 黄色 黒 白
rival shade: ダーク ライト
rival marital: 既婚 独身
""",
    rewrites=(
        (r"にあ(?:る|ります)", "在住"),
        (r"(\d+)月(\d+)日", r"\1-\2"),
        (r"(?:では|じゃ)(?:ない|ありません)", "ない"),
        (r"(?:[いきっんし]?[てで]い|[いきぎしちびべみりわかがさたまら])?(?:ません|ない)", "ない"),
        (r"(?:[いきっんし]?[てで]い(?:る|ます)|[いきぎしちびべみり]?ます|です|である)(?=。|\Z)", ""),
        (r"(?:べる|する|[だうくすつむる])(?=。|\Z)", ""),
    ),
    verb_last=True,
    caseless=True,
    unspaced=True,
)

KOREAN = Vocabulary(
    "ko",
    """
filler: 지금 현재 이제 항상 보통 매우 아주 더 이상 매일 가장 제일 있다 있습니다 있어요 한다 합니다
self: 사용자 나 저 내 제 우리
and: 그리고
stop: 하지만
not: 안 못 않* 아니* 아닙* 없*
is: 는
verb use: 사용* 쓴다
verb prefer: 선호*
verb: 시작* 끝*
one place: 산다 살 살고 삽니다 살아요 거주* 이사* 위치*
one employer: 일한다 일하* 일합* 근무* 다닌다 다닙*
one name: 이름
one born: 태어*
many like: 좋아* 사랑* !싫어*
many: 먹* 마시* 마신* 마십* 배우* 배운* 알레르기 방문* 갔* 키우* 키운*
attribute: 최애 주소 직업 상사 담당자 팀장
several: 친구 동료 동생 형 누나 언니 오빠 딸 아들
unit age: 세
unit clock: 시
when weekday: 월요일 화요일 수요일 목요일 금요일 토요일 일요일
rival colour: 빨간*/빨강* 파란*/파랑* 초록*/녹색 노란*/노랑* 검은*/검정* 흰*/하얀*
""",
    rewrites=(
        (r"(?:가장|제일) 좋아하는", "최애"),
        (r"(?<=\d) ?살", "세"),
        (r"지 (?=않|못)", " "),
        (r"(?<=\w)(?:입니다|이에요|예요|이다|에서|에게|으로|[을를에의])(?!\w)", ""),
        (r"\A(?:(.*?\w)[은는]|(.*?\w)[이가]) ", r"\1\2 는 "),
        (r"(?<=\w\w)[이가] ", " "),
    ),
    verb_last=True,
    caseless=True,
)

THAI = Vocabulary(
    "th",
    """
filler: ตอนนี้ ปัจจุบัน เสมอ มาก แล้ว ทุก ของ ครับ ค่ะ ได้ ที่สุด
self: ผู้ใช้ ฉัน ผม
link place: ที่ ใน เวลา
and: และ หรือ
stop: แต่ เพราะ
not: ไม่ เลิก
is: คือ เป็น
verb have: มี
verb use: ใช้
verb: เริ่ม อายุ ราคา
one place: อาศัยอยู่ อาศัย อยู่ ย้ายไป
one employer: ทำงาน
one name: ชื่อ
one born: เกิด
many like: ชอบ รัก !เกลียด
many: พูด เล่น กิน ดื่ม เรียน แพ้ เคย ซื้อ
attribute: โปรด/ที่ชอบ ที่อยู่ อาชีพ
several: เพื่อน พี่ น้อง ลูก
label: ห้อง
unit age: ปี
unit clock: โมง
unit money: บาท
when weekday: วันจันทร์ วันอังคาร วันพุธ วันพฤหัสบดี วันศุกร์ วันเสาร์ วันอาทิตย์
rival colour: สีแดง สีน้ำเงิน สีฟ้า สีเขียว สีเหลือง สีดำ สีขาว
""",
    caseless=True,
    unspaced=True,
)

VIETNAMESE = Vocabulary(
    "vi",
    """
filler: hiện hiện_tại bây_giờ đang luôn thường rất cũng còn nữa mỗi các những được
self: người_dùng tôi
a: một
link place: ở tại vào lúc trên trong
link for: cho
link: của với từ
and: và hoặc
stop: nhưng vì
not: không chưa chẳng đừng
is: là
verb have: có
verb use: dùng sử_dụng
verb: bắt_đầu kết_thúc
one place: sống nằm chuyển_đến
one employer: làm_việc
one name: tên
one born: sinh
many like: thích yêu !ghét
many: nói biết chơi ăn uống học đọc dị_ứng từng đã mua
attribute: yêu_thích địa_chỉ nghề
several: bạn chị em anh con_gái con_trai
label: phòng
number 2: hai ba bốn
unit age: tuổi
when weekday: thứ_hai thứ_ba thứ_tư thứ_năm thứ_sáu thứ_bảy chủ_nhật
rival colour: đỏ xanh vàng đen trắng tím
""",
)
