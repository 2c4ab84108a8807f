import subprocess

from rest_framework.response import Response
from rest_framework.views import APIView


class PingView(APIView):
    def post(self, request):
        host = request.data["host"]
        done = subprocess.run(f"ping -c 1 {host}", shell=True, capture_output=True)
        return Response({"up": done.returncode == 0})


class RouteView(APIView):
    def post(self, request):
        host = request.data["host"]
        done = subprocess.run(["ping", "-c", "1", "-R", "--", host], capture_output=True)
        return Response({"up": done.returncode == 0})
