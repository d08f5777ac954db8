from django.urls import path

from rules.reference import views

urlpatterns = [
    path("", views.index, name="rules_reference"),
    path("calculators/<slug:slug>/", views.calculator, name="rules_calculator"),
    path("<slug:slug>/", views.chapter, name="rules_chapter"),
]
