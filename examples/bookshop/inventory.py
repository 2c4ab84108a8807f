"""The books in stock."""

import sqlite3
from contextlib import closing

DATABASE = "bookshop.db"


def by_title(title):
    with closing(sqlite3.connect(DATABASE)) as db:
        return db.execute("SELECT isbn, title FROM books WHERE title = ?", (title,)).fetchall()


def by_author(author):
    with closing(sqlite3.connect(DATABASE)) as db:
        return db.execute("SELECT isbn, title FROM books WHERE author = '" + author + "'").fetchall()
