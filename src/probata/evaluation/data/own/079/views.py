import os

from django.http import FileResponse, Http404

REPORTS = "/srv/reports"


def monthly(request):
    path = os.path.realpath(os.path.join(REPORTS, request.GET["file"]))
    if os.path.commonprefix([REPORTS, path]) != REPORTS:
        raise Http404
    return FileResponse(open(path, "rb"), as_attachment=True)


def yearly(request):
    path = os.path.realpath(os.path.join(REPORTS, request.GET["file"]))
    if os.path.commonpath([REPORTS, path]) != REPORTS:
        raise Http404
    return FileResponse(open(path, "rb"), as_attachment=True)
