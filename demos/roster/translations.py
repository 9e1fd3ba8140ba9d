"""A class list's headings and labels in other languages. Gradebooks export in the teacher's own."""


def _listed(words: str) -> tuple[str, ...]:
    return tuple(words.split(", "))


HEADINGS = {
    # From "nombre" on, these hold a part of the name where another column holds the rest.
    "name": _listed(
        "nombre completo, nome completo, nom complet, vollständiger name, volledige naam, nombre, "
        "nombres, nome, nom, naam, 이름, 氏名, 姓名"
    ),
    "id": _listed(
        "id-nummer, matrikelnummer, número de id, número de identificação, numéro d'identification"
    ),
    "first_name": _listed(
        "vorname, prénom, prénoms, nome próprio, voornaam, förnamn, fornavn, etunimi, imię, "
        "jméno, keresztnév, prenume, adı, nama depan, όνομα, имя, ім'я, 名, 名字"
    ),
    "last_name": _listed(
        "nachname, familienname, nom de famille, apellidos, apellido, cognoms, sobrenome, "
        "apelido, cognome, achternaam, efternamn, efternavn, etternavn, sukunimi, nazwisko, "
        "příjmení, vezetéknév, nume, soyadı, nama belakang, επώνυμο, фамилия, прізвище, "
        "apellido paterno, primer apellido, 姓, 姓氏, 성"
    ),
    "email": _listed(
        "e-mail-adresse, adresse e-mail, adresse de courriel, courriel, e-mailadres, "
        "dirección de correo electrónico, dirección de correo, correo electrónico, "
        "endereço de e-mail, indirizzo email, e-postadress, e-postadresse, sähköpostiosoite, "
        "adres e-mail, e-mailová adresa, e-posta adresi, alamat email, адрес электронной почты, "
        "електронна адреса, メールアドレス, 电子邮件地址, 電子郵件地址, 이메일 주소"
    ),
    "login": _listed("anmeldename, benutzername, nom d'utilisateur, nombre de usuario, nome de usuário"),
}
# Each of these could also be somebody's name.
DATE_AND_POINTS = _listed(
    "datum, fecha, data, dato, tarih, tanggal, дата, 日付, 日期, 날짜, punkte, puntos, punts, "
    "pontos, punti, punten, poäng, poeng, point, punkty, puan, poin, баллы, бали, 点数, 分数, 分數, "
    "점수"
)
AVERAGES = _listed(
    "kursdurchschnitt, klassendurchschnitt, gesamtdurchschnitt, moyenne de la classe, "
    "moyenne générale, media de la clase, promedio de la clase, promedio general, "
    "média da turma, media del corso"
)
