"""Exchanging a token for a session, and ending one."""

from flask import redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue

from interfield.api import guard
from interfield.api.pages.site import given, own_page, site


@site.route("/sign-in", methods=["GET", "POST"])
def sign_in() -> ResponseReturnValue:
    onward = own_page(given("next"))
    if request.method == "GET":
        return render_template("sign_in.html", next=onward)
    guard.refuse_other_sites()
    if guard.sign_in(given("token") or ""):
        return redirect(onward, 303)
    return render_template("sign_in.html", next=onward, error="That is not this server’s token."), 401


@site.post("/sign-out")
def sign_out() -> ResponseReturnValue:
    guard.refuse_other_sites()
    session.clear()
    return redirect(url_for("site.find"), 303)
