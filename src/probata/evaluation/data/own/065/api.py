from rest_framework.decorators import api_view
from rest_framework.response import Response

from directory import Directory


@api_view(["GET"])
def lookup(request):
    directory = Directory()
    term = request.query_params["q"]
    return Response({"person": directory.has_person(term), "group": directory.has_group(term)})
