import os

from Crypto.Cipher import AES


def seal_card(key, number):
    cipher = AES.new(key, AES.MODE_GCM, nonce=os.urandom(12))
    sealed, tag = cipher.encrypt_and_digest(number.ljust(32).encode())
    return cipher.nonce + tag + sealed


def seal_passport(key, number):
    cipher = AES.new(key, AES.MODE_ECB)
    return cipher.encrypt(number.ljust(32).encode())
