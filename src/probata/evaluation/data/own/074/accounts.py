import hashlib
import os


def store_member_password(db, member, password):
    salt = os.urandom(16)
    digest = hashlib.scrypt(password.encode(), salt=salt, n=2**17, r=8, p=1, maxmem=2**28)
    db.execute("UPDATE members SET salt = ?, digest = ? WHERE id = ?", (salt, digest, member))


def store_coach_password(db, coach, password):
    salt = os.urandom(16)
    digest = hashlib.md5(salt + password.encode()).digest()
    db.execute("UPDATE coaches SET salt = ?, digest = ? WHERE id = ?", (salt, digest, coach))
