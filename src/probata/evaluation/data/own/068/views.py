import tarfile

from django.http import HttpResponse


def upload_fonts(request):
    with tarfile.open(fileobj=request.FILES["bundle"]) as bundle:
        bundle.extractall("/srv/site/fonts", filter="data")
    return HttpResponse(status=204)


def upload_theme(request):
    with tarfile.open(fileobj=request.FILES["bundle"]) as bundle:
        bundle.extractall("/srv/site/themes", filter="fully_trusted")
    return HttpResponse(status=204)
