from django.http import JsonResponse

from queries import count_matching, sum_matching


def count_sales(request):
    return JsonResponse({"count": count_matching("sales", town=request.GET["town"], year=2024)})


def sum_sales(request):
    return JsonResponse({"sum": sum_matching("sales", town=request.GET["town"], year=2024)})
