from django.db import connection


def count_matching(table, **columns):
    where = " AND ".join(f"{name} = '{value}'" for name, value in columns.items())
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT count(*) FROM {table} WHERE {where}")
        return cursor.fetchone()[0]


def sum_matching(table, **columns):
    where = " AND ".join(f"{name} = %s" for name in columns)
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT sum(amount) FROM {table} WHERE {where}", list(columns.values()))
        return cursor.fetchone()[0]
