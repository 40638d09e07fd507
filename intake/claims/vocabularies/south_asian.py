"""What words do in a claim: the languages of western and southern Asia."""

from __future__ import annotations

from ..words import Vocabulary

TURKISH = Vocabulary(
    "tr",
    """
filler: artık şimdi şu_anda hep genellikle çok her da de bir en saat günü günleri için ile
self: kullanıcı kullanıcının ben benim biz bizim
and: ve veya
stop: ama çünkü
not: değil değildir asla hiç
verb have: var !yok
verb use: kullan kullanır
verb prefer: tercih
verb: başl başlar bit biter
one place: yaş yaşar otur oturur taşındı bulun
one employer: çalış çalışır
one name: adı ismi
one born: doğdu doğumlu
many like: sev sever hoşlan !nefret
many: konuş konuşur bil bilir oyn oynar iç içer yer öğren alerjisi gitti ziyaret eskiden
attribute: sevdiği favori adresi mesleği
several: arkadaşı kardeşi ablası abisi kızı oğlu
label: oda fatura
number 2: iki üç dört beş altı yedi sekiz dokuz
unit age: yaşında
when weekday: pazartesi* salı çarşamba* perşembe* cuma cumartesi* pazar
when month: ocak şubat mart nisan mayıs haziran temmuz ağustos eylül ekim kasım aralık
rival colour: kırmızı* mavi* yeşil* sarı siyah* beyaz* gri
rival marital: evli bekar/bekâr boşanmış
rival shade: koyu/karanlık açık/aydınlık
""",
    rewrites=((r"m[ıiuü]yor\w*|(?<=\w\w)m[ae]z\b", " değil"), (r"(?<=\w)[ıiuü]yor\w*|['’]\w+", "")),
    verb_last=True,
)

ARABIC = Vocabulary(
    "ar",
    """
filler: الآن حاليا دائما عادة جدا أيضا كل يوم يعد تعد
self: المستخدم المستخدمة للمستخدم أنا
link place: في على إلى الساعة عند
link: من مع عن
and: و أو
stop: لكن لأن
not: لا ليس ليست لم لن بدون أبدا
is: هو هي
verb have: لديه لديها لدى يملك تملك
verb use: يستخدم تستخدم
verb prefer: يفضل تفضل
verb: يبدأ تبدأ ينتهي عمر عمره عمرها
one place: يعيش تعيش يسكن تسكن يقيم تقيم يقع تقع انتقل انتقلت
one employer: يعمل تعمل
one name: اسم اسمه اسمها يدعى تدعى
one born: ولد ولدت
many like: يحب تحب أحب !يكره !تكره
many: يتحدث تتحدث يتكلم يلعب تلعب يأكل تأكل يشرب تشرب يتعلم زار زارت حساسية كان كانت
attribute: المفضل/المفضلة عنوان
several: صديق صديقة أخ أخت ابن ابنة
label: غرفة الغرفة
when weekday: الاثنين الثلاثاء الأربعاء الخميس الجمعة السبت الأحد
when month: يناير فبراير مارس أبريل مايو يونيو يوليو أغسطس سبتمبر أكتوبر نوفمبر ديسمبر
rival colour: أحمر/الأحمر/حمراء أزرق/الأزرق/زرقاء أخضر/الأخضر/خضراء أسود/الأسود/سوداء أبيض/الأبيض/بيضاء
rival marital: متزوج/متزوجة أعزب/عزباء
""",
    verb_first=True,
    caseless=True,
)

HINDI = Vocabulary(
    "hi",
    """
filler: अब अभी हमेशा बहुत भी हर का की के को में पर से ने एक करता करती करते
self: उपयोगकर्ता यूज़र मैं मेरा मेरी मेरे मुझे
and: और या
stop: लेकिन क्योंकि
not: नहीं न मत बिना
is: है हैं हूँ
is past: था थी थे
one place: रहता रहती रहते स्थित
one employer: काम
one name: नाम
one born: जन्म
many like: पसंद !नापसंद !नफ़रत
many: बोलता बोलती खेलता खेलती खाता खाती पीता पीती जानता जानती सीख एलर्जी गया गई पहले पास
attribute: पसंदीदा पता
several: दोस्त भाई बहन बेटा बेटी
label: कमरा
number 2: दो तीन चार पाँच छह सात आठ नौ दस
unit age: साल/वर्ष
unit clock: बजे
when weekday: सोमवार मंगलवार बुधवार गुरुवार शुक्रवार शनिवार रविवार
when month: जनवरी फ़रवरी मार्च अप्रैल मई जून जुलाई अगस्त सितंबर अक्टूबर नवंबर दिसंबर
rival colour: लाल नीला/नीली हरा/हरी पीला/पीली काला/काली सफ़ेद
""",
    verb_last=True,
    caseless=True,
)

BENGALI = Vocabulary(
    "bn",
    """
filler: এখন সবসময় খুব আর প্রতি একটি করে করেন করি
self: ব্যবহারকারী* আমি আমার
and: এবং ও
stop: কিন্তু কারণ
not: না নয় নন নেই ছাড়া
is: হল হলো হয় আছে
one place: থাকে থাকেন থাকি বাস অবস্থিত
one employer: কাজ চাকরি
one name: নাম
one born: জন্ম*
many like: পছন্দ ভালোবাসে* !অপছন্দ !ঘৃণা
many: বলে বলেন খেলে খেলেন খায় খান জানে জানেন অ্যালার্জি আগে
attribute: প্রিয় ঠিকানা
several: বন্ধু ভাই বোন ছেলে মেয়ে
number 2: দুই/দুটি তিন/তিনটি চার/চারটি পাঁচ ছয় সাত আট
unit age: বছর
unit clock: টায়/টা
when weekday: সোমবার* মঙ্গলবার* বুধবার* বৃহস্পতিবার* শুক্রবার* শনিবার* রবিবার*
rival colour: লাল নীল সবুজ হলুদ কালো সাদা
""",
    verb_last=True,
    caseless=True,
)

INDONESIAN = Vocabulary(
    "id",
    """
filler: sekarang kini selalu biasanya sangat juga lagi sudah masih setiap yang itu ini hari
self: pengguna saya aku kami kita
a: seorang sebuah seekor
link place: di pada ke pukul jam
link for: untuk
link: dari dengan
and: dan atau
stop: tetapi tapi karena
not: tidak bukan tak belum tanpa jangan berhenti
is: adalah ialah
verb have: punya memiliki mempunyai
verb use: menggunakan memakai pakai
verb prefer: lebih_suka
verb: dimulai mulai diadakan berusia berumur
one place: tinggal pindah berada terletak
one employer: bekerja_di
one job: bekerja_sebagai
one name: bernama nama namanya
one born: lahir
many like: suka menyukai senang gemar !benci !membenci
many: bisa berbicara bermain makan minum belajar membaca alergi pernah dulu mengunjungi membeli
attribute: favorit/kesukaan alamat pekerjaan
several: teman kakak adik anak
label: ruang kamar
number 1: satu dua tiga empat lima enam tujuh delapan sembilan sepuluh
when weekday: senin selasa rabu kamis jumat sabtu minggu
when month: januari februari maret april mei juni juli agustus september oktober november desember
rival colour: merah biru hijau kuning hitam putih
rival marital: menikah lajang
rival shade: gelap terang
""",
)
