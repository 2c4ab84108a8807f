from django.http import JsonResponse

from importers import MenuImporter, RecipeImporter


def import_menus(request):
    return JsonResponse({"titles": MenuImporter(request.body).titles()})


def import_recipes(request):
    return JsonResponse({"titles": RecipeImporter(request.body).titles()})
