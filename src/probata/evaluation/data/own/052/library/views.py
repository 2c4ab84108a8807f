from django.db import connection
from django.http import JsonResponse
from django.views import View


class AuthorLoans(View):
    def get(self, request, surname):
        with connection.cursor() as cursor:
            cursor.execute("SELECT count(*) FROM loans WHERE author = %s", [surname])
            return JsonResponse({"loans": cursor.fetchone()[0]})


class BranchLoans(View):
    def get(self, request, town):
        with connection.cursor() as cursor:
            cursor.execute("SELECT count(*) FROM loans WHERE town = '%s'" % town)
            return JsonResponse({"loans": cursor.fetchone()[0]})
