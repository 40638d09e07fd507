import pytest

from hermes_holographic.screen import hidden, may_send, refusal

# Made up, and joined at run time so that no scanner takes this file for a leak.
RANDOM = "q7Zk2Lm9" + "Xw4Rt8Vb" + "1Nc6Hs3J" + "d5Fg0PyA" + "e2Ui"
SEED = "orbit maple canyon velvet tiger humble ocean pencil rocket silver window zebra"

WITH_A_VALUE = [
    "The wifi password is hunter2.",
    "The wifi password is sunflower",
    "password: swordfish",
    "User's password for the guest network at the cabin is 'blue moon'.",
    "The password for the mail server is swordfish.",
    "The router login is admin, password Tr0ub4dor&3",
    "The NAS password was changed to Winter2026!",
    "The password is now Winter2026",
    "The password in the office is Winter2026",
    "The password is Winter2026 and it expires in May.",
    "hunter22 is the wifi password.",
    "The passphrase is correct horse battery staple",
    "The pаssword is hunter2",  # Cyrillic а
    "User's bank card PIN is 4821.",
    "SIM PIN 0912",
    "The API key for the weather service is 9f8e7d6c5b4a",
    f"The deploy token is {RANDOM}",
    f"The Mailgun key: {RANDOM}",
    "DB_PASSWORD=letmein",
    "The password is $ecret123",
    "The wifi password is BlueHeron and the SSID is Home",
    "The secret is s3cr3tv4lu3",
    "export PGPASSWORD='letmein'",
    f"STRIPE_KEY={RANDOM}",
    f'The config holds "clientSecret": "{RANDOM}"',
    f"Use sk-{RANDOM} for billing",
    f"sk-ant-api03-{RANDOM}",
    f"ghp_{RANDOM}",
    f"xoxb-1234567890-{RANDOM}",
    "AKIA" + "Q7ZK2LM9XW4RT8VB",
    f"The bot is 123456789:AA{RANDOM}",
    f"eyJ{RANDOM}.eyJ{RANDOM}.{RANDOM}",
    "-----BEGIN OPENSSH " + f"PRIVATE KEY-----\n{RANDOM}",
    "The database is at postgres://app:letmein@db.example.com/main",
    f"Alerts go to https://hooks.slack.com/services/T01/B02/{RANDOM}",
    f"https://discord.com/api/webhooks/123456/{RANDOM}",
    f"The wallet's seed phrase is {SEED}.",
    "The 2FA secret is JBSWY3DP" + "EHPK3PXP",
    "TOTP secret: JBSW Y3DP EHPK 3PXP",
    "Das WLAN-Passwort lautet Sommer2026.",
    "Das Routerpasswort ist Sonnenblume.",
    "Het wachtwoord is zomer2026.",
    "La contraseña del wifi es verano2026.",
    "La clave es verano2026.",
    "Le mot de passe du wifi est soleil2026.",
    "La password del router è estate2026.",
    "A senha do wifi é verao2026.",
    "Hasło do wifi to lato2026.",
    "Wifi şifresi yaz2026x.",
    "Kata sandi wifi adalah kopi2026.",
    "Пароль от роутера — лето2026.",
    "Пароль от роутера qwerty123",
    "Пин-код карты: 4821",
    "كلمة المرور هي saif2026",
    "वाईफाई का पासवर्ड garmi2026 है।",
    "ওয়াইফাই পাসওয়ার্ড হলো borsha2026",
    "รหัสผ่านไวไฟคือ fon2026x",
    "路由器的密码是xia2026。",
    "银行卡密码是482193",
    "Wi-Fiのパスワードはnatsu2026です。",
    "와이파이 비밀번호는 yeoreum26입니다.",
]
WITHOUT_A_VALUE = [
    "The wifi password is kept in the family vault.",
    "User's password manager is 1Password.",
    "User's password manager is Enigma4.",
    "Passwords: Bitwarden.",
    "The password is in 1Password.",
    "The password must be at least 12 characters.",
    "The password is 16 characters long.",
    "Passwords are 12-64 characters.",
    "The minimum password length is 1024.",
    "The password expires on 2027-03-01.",
    "The password was changed on 2026-03-01.",
    "The password was changed in 2024.",
    "The password was sent by Ann.",
    "The password is required.",
    "The password is weak.",
    "The password is rotated every 90 days.",
    "The password hash is argon2id.",
    "The password for server01 is on a sticky note.",
    "User forgot the password for host pve02.",
    "User never reuses a password, and their laptop is X1C9.",
    "The API key was sent to Ann on Friday.",
    "The API key is stored under /srv/keys/mailer2.key",
    "The API key is ${MAILER_API_KEY}.",
    "The API key is MAILER_API_KEY2.",
    "API_KEY=<your-key-here>",
    "GITHUB_TOKEN=$GH_PAT",
    "DB_PASSWORD=********",
    "PASSWORD_FILE=/run/secrets/db",
    "OPENAI_API_KEY=sk-" + "x" * 24,
    "MAX_TOKENS=4096",
    "DB_PASSWORD: stored in the vault",
    "The SSH key for the forge is work-laptop-2024.",
    "The version pin is 2024.",
    "The token limit is 128000.",
    "The context is 200000 tokens.",
    "Max output tokens: 10000000",
    "The SSH key is id_ed25519.",
    "The private key is deploy2024.pem",
    "The private key is Ed25519.",
    "The host token-service-01 is at 10.0.0.12.",
    "password-reset.py is 1200 lines.",
    "The secret-santa draw is 2026-12-01.",
    "The sk-learn-compatible-estimators package is ours.",
    "hf_hub_download_with_retries wraps the client.",
    "Pin numpy to 1.26.4.",
    "The pin is 3f9c2ab.",
    "The LED pin is 17.",
    "The last good commit is 3f9c2ab7d41e58c06b92f7a1d3e4c5b6a7980f12.",
    "The spare key is under the flowerpot.",
    "The key for the shed is number 4821.",
    "The Jira project key is OPS-1234.",
    "The leader key is Ctrl+Space.",
    "The database is at postgres://app:${DB_PASSWORD}@db.example.com/main",
    "Clone from ssh://git@example.com:2222/app.git",
    "The seed phrase is written on paper and kept inside the safe that stands behind their old desk.",
    "Das Passwort ist abgelaufen.",
    "Das Passwort liegt im Tresor.",
    "El gestor de contraseñas es Bitwarden.",
    "La clave es practicar.",
    "Le mot de passe est dans le coffre.",
    "La password è scaduta.",
    "Hasło jest w sejfie.",
    "Пароль хранится в KeePassXC.",
    "Менеджер паролей — Bitwarden.",
    "密码保存在1Password里。",
    "密码至少12位。",
    "パスワードは1Passwordに保存している。",
    "비밀번호는 1Password에 저장되어 있다.",
]


@pytest.mark.parametrize("text", WITH_A_VALUE)
def test_a_credential_is_refused_hidden_and_not_sent(text):
    assert "credential" in refusal(text)
    assert hidden(text) == "credential"
    assert not may_send(text)


@pytest.mark.parametrize("text", WITHOUT_A_VALUE)
def test_talk_about_credentials_passes(text):
    assert (refusal(text), hidden(text)) == (None, None)


def test_the_refusal_names_the_label_and_never_the_value():
    reason = refusal("The wifi password is hunter2")

    assert "password" in reason
    assert "hunter2" not in reason


def test_neither_quotes_nor_origin_excuse_a_credential():
    assert refusal('Ann wrote "the password is hunter2"', origin="said")


@pytest.mark.parametrize(
    "text", ["Authorization: Bearer abc123def456", "The tracker sets session_id=8f3a2b1c", "Call it with ?auth=a1b2c3"]
)
def test_a_doubtful_secret_is_stored_and_shown_but_not_sent(text):
    assert (refusal(text), hidden(text), may_send(text)) == (None, None, False)


@pytest.mark.parametrize("text", ["Where is the wifi password kept?", "Key: be on time", "A basic understanding of Go"])
def test_ordinary_text_may_be_sent(text):
    assert may_send(text)
