"""The words by which headings, titles and remarks are told from names, in each of the club's languages."""

import re
import unicodedata

from barpoint.name_keys import name_key

_ACCENTS = re.compile("[\u0300-\u036f']")
_WORD = re.compile(r"[^\W_]+")
_JAPANESE = re.compile("[\u3040-\u30ff\u4e00-\u9fff]")


def plain(text: str) -> str:
    """Return the words of a text, without case, accents or punctuation.

    >>> plain("E-Mail:"), plain("ADI SOYADI"), plain("Can’t")
    ('e mail', 'adi soyadi', 'cant')
    """
    if text.isascii():
        return " ".join(_WORD.findall(text.lower().replace("'", "")))
    letters = _ACCENTS.sub("", unicodedata.normalize("NFD", name_key(text.replace("\u200c", " "))))
    return " ".join(_WORD.findall(unicodedata.normalize("NFC", letters)))


class Words:
    """Words and phrases that are looked for in `plain` text."""

    def __init__(self, listed: str) -> None:
        self._all = frozenset(map(plain, listed.split(",")))
        # Japanese has no spaces between words.
        self._pattern = re.compile(
            "|".join(
                word if len(word) > 1 and _JAPANESE.match(word) else rf"\b{word}\b"
                for word in sorted(self._all, key=len, reverse=True)
            )
        )

    def __contains__(self, text: str) -> bool:
        return text in self._all

    def count_in(self, text: str) -> int:
        return len(self._pattern.findall(text))

    def begin(self, text: str) -> bool:
        return bool(self._pattern.match(text))


NAME = Words("""name, names, full name, player, players, player name, players name, player names, name of player,
    member, members, member name, entrant, entrants, participant, participants, participant name, attendee, attendees,
    competitor, who, your name, first and last name, name surname, name and surname, display name, namen, spieler,
    spielerin, spieler in, spieler innen, spielername, teilnehmer, teilnehmerin, teilnehmer in, mitglied, mitglieder,
    vor und nachname, name vorname, vorname name, vorname nachname, nachname vorname, vollständiger name, nombre,
    nombres, nombre completo, nombre y apellido, nombre y apellidos, apellidos y nombre, jugador, jugadora, jugador a,
    jugadores, nombre del jugador, socio, socios, miembro, miembros, participante, participantes, ad, adı, isim,
    isimler, ad soyad, adı soyadı, ad ve soyad, isim soyisim, oyuncu, oyuncular, oyuncu adı, üye, üyeler, üye adı,
    katılımcı, katılımcılar, όνομα, ονόματα, ονοματεπώνυμο, παίκτης, παίχτης, παίκτες, όνομα παίκτη, μέλος, μέλη, نام,
    اسم, اسامی, نام کامل, نام و نام خانوادگی, بازیکن, بازیکنان, نام بازیکن, عضو, اعضا, شرکت کننده, 名前, お名前, 氏名,
    姓名, 選手, 選手名, プレイヤー, プレーヤー, プレイヤー名, 会員, 会員名, 参加者, 参加者名, メンバー, nom, joueur,
    nome, naam, имя, игрок, фио, игроки, участник, участники, имя игрока, имя и фамилия, фамилия имя, ф и о, الاسم,
    الأسماء, الاسم الكامل, اللاعب, اللاعبون, اسم اللاعب, العضو, الأعضاء, المشارك""")
FIRST_NAME = Words("""first, first name, first names, firstname, given name, given names, forename, christian name,
    vorname, nombre de pila, ön ad, μικρό όνομα, نام کوچک, 名, prénom, الاسم الأول""")
MIDDLE_NAME = Words("""middle, middle name, middle initial, zweiter vorname, segundo nombre, отчество""")
LAST_NAME = Words("""last, last name, lastname, surname, family name, nachname, familienname, zuname, apellido,
    apellidos, apellido s, primer apellido, apellido 1, apellido paterno, soyad, soyadı, soyisim, επώνυμο, επίθετο,
    نام خانوادگی, فامیل, فامیلی, 姓, 名字, 苗字, cognome, фамилия, اسم العائلة, العائلة, اللقب""")
SECOND_LAST_NAME = Words("segundo apellido, apellido 2, apellido materno")
NICKNAME = Words("""nickname, username, user name, handle, alias, spitzname, apodo, rumuz, ニックネーム, ник""")
RATING = Words("""rating, ratings, elo, rtg, wertung, wertungszahl, spielstärke, elozahl, puntuación, valoración,
    reyting, βαθμολογία, αξιολόγηση, ελο, ریتینگ, レーティング, レイティング, レート, рейтинг, эло, التصنيف, تصنيف,
    التقييم""")
POINTS = Words("""points, pts, score, punkte, puntos, clasificación, puan, puanı, derece, βαθμοί, امتیاز, ポイント,
    очки, баллы, النقاط""")
"""Headings that some clubs give their ratings, and others a season's points."""
EXPERIENCE = Words("""experience, exp, xp, erfahrung, experiencia, deneyim, tecrübe, εμπειρία, تجربه, 経験値, 経験,
    опыт, الخبرة""")
NOT_CURRENT = Words("""change, previous, prev, old, peak, best, highest, max, min, start, diff, gain, date, rank, alt,
    änderung, anterior, cambio, önceki, eski, değişim, προηγούμενη, μεταβολή, قبلی, تغییر, 前回, 変動, 最高, изменение,
    прошлый, предыдущий, лучший, السابق, التغيير""")
OTHER_HEADING = Words("""no, nr, n, num, number, id, member no, rank, pos, position, place, seed, email, e mail, mail,
    email address, phone, mobile, tel, telephone, club, team, city, town, country, paid, fee, notes, comment, status,
    date, joined, timestamp, age, year, born, wins, losses, played, matches, games, platz, rang, nummer, verein,
    telefon, bezahlt, ort, jahr, puesto, número, correo, teléfono, ciudad, pagado, año, sıra, sıra no, e posta, kulüp,
    şehir, yıl, α α, θέση, τηλέφωνο, σύλλογος, έτος, ردیف, رتبه, شماره, تلفن, ایمیل, باشگاه, سال, 番号, 順位, メール,
    電話, 所属, 備考, ふりがな, フリガナ, номер, место, п п, телефон, почта, клуб, город, год, الرقم, الترتيب, الهاتف,
    البريد, النادي""")
TOTAL = Words("""total, totals, grand total, subtotal, sum, average, avg, mean, median, count, summe, gesamt,
    insgesamt, durchschnitt, mittelwert, anzahl, suma, promedio, media, toplam, genel toplam, ortalama, σύνολο,
    μέσος όρος, جمع, جمع کل, مجموع, میانگین, 合計, 計, 平均, итого, всего, сумма, среднее, المجموع, المتوسط""")
TOTAL_OR_NAME = Words("sum, suma, media, count, mean")
EVENT = Words("""tournament, tourney, championship, championships, league, cup, open, club, night, evening, tonight,
    list, roster, players, entrants, entries, participants, attendees, members, names, ratings, rankings, standings,
    sign up, sign ups, signup, signups, registration, line up, lineup, waitlist, reserves, season, round, updated,
    weekly, monthly, turnier, meisterschaft, liga, pokal, liste, rangliste, teilnehmer, teilnehmerliste, spielerliste,
    mitglieder, mitgliederliste, warteliste, anmeldung, anmeldungen, spieleabend, clubabend, backgammonturnier, heute,
    torneo, campeonato, copa, lista, jugadores, participantes, inscritos, apuntados, socios, suplentes, turnuva,
    turnuvası, şampiyonası, ligi, listesi, kulübü, oyuncular, katılımcılar, katılanlar, yedekler, akşamı, τουρνουά,
    πρωτάθλημα, κύπελλο, λίστα, παίκτες, συμμετοχές, συμμετέχοντες, σύλλογος, مسابقه, مسابقات, تورنمنت, لیگ, لیست,
    فهرست, اسامی, بازیکنان, شرکت کنندگان, باشگاه, ثبت نام, 大会, 例会, トーナメント, リーグ, 参加者, 出場者, 名簿,
    リスト, 一覧, エントリー, メンバー, クラブ, 曜日, турнир, чемпионат, кубок, лига, список, участники, игроки, клуб,
    بطولة, دوري, كأس, قائمة, المشاركون, اللاعبون, نادي""")
GAME_OR_DAY = Words("""backgammon, bg, tavla, tavli, τάβλι, تخته نرد, バックギャモン, today, tomorrow, this week,
    next week, monday, tuesday, wednesday, thursday, friday, saturday, sunday, montag, dienstag, mittwoch, donnerstag,
    freitag, samstag, sonntag, lunes, martes, miércoles, jueves, viernes, sábado, pazartesi, salı, çarşamba, perşembe,
    cuma, cumartesi, pazar, δευτέρα, τρίτη, τετάρτη, πέμπτη, σάββατο, شنبه, یکشنبه, دوشنبه, چهارشنبه, پنجشنبه, جمعه,
    нарды, нардам, понедельник, вторник, среда, четверг, пятница, суббота, воскресенье, الطاولة, الاثنين, الثلاثاء,
    الأربعاء, الخميس, الجمعة, السبت, الأحد""")
"""Words of titles that are also found in names, such as Joe Friday and Backgammon Bob."""
MONTH = Words("""january, february, march, april, may, june, july, august, september, october, november, december,
    jan, feb, mar, apr, jun, jul, aug, sep, sept, oct, nov, dec, januar, februar, märz, mai, juni, juli, oktober,
    dezember, enero, febrero, marzo, abril, mayo, junio, julio, agosto, septiembre, octubre, noviembre, diciembre,
    ocak, şubat, mart, nisan, mayıs, haziran, temmuz, ağustos, eylül, ekim, kasım, aralık""")
LABEL = Words("""from, to, cc, sent, subject, re, fwd, date, time, when, where, venue, location, address, start,
    format, entry, entry fee, fee, buy in, prize, prizes, director, note, ps, von, betreff, gesendet, datum, ort,
    wann, wo, beginn, startgeld, de, para, asunto, fecha, hora, lugar, kimden, konu, tarih, saat, yer, από, θέμα,
    ημερομηνία, ώρα, تاریخ, ساعت, زمان, مکان, موضوع, 件名, 日時, 場所, 会場, 参加費, тема, дата, время, место, взнос,
    التاريخ, الوقت, المكان, الموضوع""")
RECIPIENTS = Words("to, cc, bcc, an, para, kime, προς, 宛先")
ABSENT = Words("""out, not coming, not playing, cant come, cant make it, cannot come, absent, apologies, cancelled,
    withdrawn, abgesagt, absagen, bajas, no vienen, gelmeyenler, απόντες, غایبین, 欠席, 欠席者, 不参加, не придут,
    отсутствуют, الغائبون""")
GREETING = Words("""whos, who is, wer kommt, wer ist, quién, kimler, hi all, hi everyone, hi guys, hi folks, hello,
    hey all, dear all, see you, please, here is, here are, heres, sent from, forwarded message, original message,
    hallo, bitte, hola, nos vemos, merhaba, lütfen, γεια, καλησπέρα, سلام به, سلام دوستان, لطفا, こんにちは, お疲れ,
    皆さん, 皆様, привет, всем привет, здравствуйте, مرحبا, السلام عليكم""")
FAREWELL = Words("""thanks, thank you, many thanks, cheers, regards, best regards, kind regards, best wishes, danke,
    viele grüße, liebe grüße, gruß, gracias, saludos, un saludo, teşekkürler, ευχαριστώ, با تشکر, ممنون,
    よろしくお願いします, 以上, спасибо, с уважением, شكرا""")
COMING = Words("""in, im in, i am in, me, me too, count me in, yes, yes please, ill play, ok, coming, dabei,
    bin dabei, ich bin dabei, ich auch, ja, yo, me apunto, sí, varım, ben de, evet, μέσα, ναι, هستم, من هستم, بله, 参加,
    参加します, буду, я буду, я тоже, да, نعم, حاضر""")
REMARK = Words("""paid, unpaid, not paid, owes, cash, card, late, maybe, tbc, tbd, confirmed, new, guest, member,
    reserve, yes, no, true, false, n a, none, unrated, bezahlt, offen, später, vielleicht, neu, gast, ja, nein,
    pagado, pagó, pendiente, tarde, quizás, nuevo, confirmado, sí, ödedi, ödendi, ödemedi, belki, yeni, evet, hayır,
    πλήρωσε, πληρωμένο, ίσως, ναι, όχι, پرداخت شد, پرداخت شده, پرداخت, شاید, بله, خیر, 支払済, 支払い済み, 済, 未払い,
    遅刻, 初参加, оплатил, оплатила, оплачено, возможно, да, нет, دفع, مدفوع, ربما""")
SUFFIX = Words("jr, sr, jnr, snr, junior, senior, ii, iii, iv, phd, md, esq")
PARTICLE = Words(
    "van, von, der, den, de, del, della, di, da, do, dos, du, la, las, los, le, y, e, al, el, bin, ibn, the, of"
)
NO_VALUE = Words("""n a, na, none, null, nan, unrated, unknown, new, tbc, tbd, keine, k a, neu, ninguno, nuevo, yok,
    yeni, νέος, ندارد, なし, нет, لا يوجد""")
REMARK_OR_NAME = Words("cash, card, late, new, guest, member, neu, gast, offen, ja, no, yeni")
SECTION = Words("""waiting list, wait list, reserve list, confirmed, attending, coming, going, playing, maybe, paid,
    unpaid, zusagen, vielleicht, lista de espera, confirmados, yedek liste, gelenler, λίστα αναμονής, لیست انتظار,
    лист ожидания, резерв, قائمة الانتظار""")
