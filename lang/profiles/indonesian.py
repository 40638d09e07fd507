"""Indonesian."""

from .profile import Profile

INDONESIAN = Profile(
    code="id",
    script="LATIN",
    stemmer="indonesian",
    function_words="""
        kamu kau anda kalian dia ia beliau mereka nya ini itu tersebut sini situ sana para sang si sebuah seorang suatu
        setiap tiap semua beberapa lain sesuatu apa apakah siapa siapakah kapan kapankah mana manakah dimana dimanakah
        kemana darimana mengapa kenapa bagaimana bagaimanakah gimana berapa berapakah adalah ialah merupakan ada adakah
        akan sudah telah sedang belum masih pernah bisa dapat boleh harus mau di ke dari pada kepada untuk bagi dengan
        oleh dalam tentang terhadap antara sejak hingga sampai tanpa sebagai seperti selama setelah sebelum yang dan
        atau tetapi tapi namun serta karena jika kalau bila agar supaya bahwa ketika sehingga maka lalu yaitu tidak tak
        bukan nggak gak jangan ya juga pun saja hanya sangat lebih paling lagi banyak sih dong kok lah kah tolong
    """,
    self_words="saya aku ku gue kami kita",
    self_suffixes="ku",
    small_talk="""
        halo, hai, selamat pagi, selamat siang, selamat sore, selamat malam, selamat tidur, apa kabar, terima kasih,
        makasih, sama-sama, ya, iya, tidak, oke, baik, baiklah, bagus, mantap, sip, siap, mengerti, paham, lanjut,
        lanjutkan, maaf, wkwk, dadah, sampai jumpa, sampai nanti, sampai besok
    """,
)
