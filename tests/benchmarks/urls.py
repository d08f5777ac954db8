from django.http import HttpResponse
from django.urls import path

from campaign.site.urls import urlpatterns as site

urlpatterns = [path("empty/", lambda request: HttpResponse()), *site]
