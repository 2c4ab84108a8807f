from ldap3 import Connection, Server
from ldap3.utils.conv import escape_filter_chars


class Directory:
    def __init__(self):
        self.link = Connection(Server("ldaps://directory.example.org"), auto_bind=True)

    def has_person(self, uid):
        term = uid.strip().lower()
        return self.link.search("ou=people,dc=example,dc=org", f"(uid={term})")

    def has_group(self, name):
        term = escape_filter_chars(name.strip().lower())
        return self.link.search("ou=groups,dc=example,dc=org", f"(cn={term})")
