import logging

from django.http import HttpResponse

log = logging.getLogger("audit")


def cancel_booking(request):
    reason = request.POST["reason"].replace("\t", " ")
    log.warning("booking cancelled: %s", reason)
    return HttpResponse(status=204)


def cancel_order(request):
    reason = request.POST["reason"].replace("\r", " ").replace("\n", " ")
    log.warning("order cancelled: %s", reason)
    return HttpResponse(status=204)
