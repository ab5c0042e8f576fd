"""Feishu's consent page and user tokens, as part of `FakeLark`."""

import base64
import hashlib
import secrets
import time
from collections import defaultdict
from urllib.parse import parse_qsl, urlencode, urlsplit

from tests.fake_feishu import Reply, refusal

CODE_SECONDS, ACCESS_SECONDS, REFRESH_SECONDS, GRACE_SECONDS = 300, 7200, 7 * 86400, 60


class FakeOAuth:
    def __init__(self, lark):
        self.lark = lark
        self.visitor = "ou_a"
        """Who is at the consent page. None refuses."""
        self.people = {}
        """What `user_info` says of an open id, where it is not the usual."""
        self.granted = defaultdict(set)
        self.codes, self.access, self.refresh = {}, {}, {}
        self.spent, self.reused = set(), []
        """Refresh tokens that were used, and those that were sent again."""
        lark.route("GET", "/authen/v1/authorize", lambda call: self._authorize(call.query))
        lark.route("POST", "/authen/v2/oauth/token", self.token)
        lark.route("GET", "/authen/v1/user_info", self._user_info)

    def consent(self, url, open_id="ou_a"):
        """Answer the consent page at `url`. Returns the path that the browser is sent back to."""
        self.visitor = open_id
        back = urlsplit(self._authorize(dict(parse_qsl(urlsplit(url).query))).headers["Location"])
        return f"{back.path}?{back.query}"

    def connect(self, person, open_id="ou_a"):
        """Press Connect Feishu as `person`, and agree as `open_id`."""
        return person.pages.get(
            self.consent(person.pages.post("/feishu/connect").location, open_id)
        )

    def revoke(self, open_id):
        for tokens in (self.access, self.refresh):
            for token in [token for token, held in tokens.items() if held[0] == open_id]:
                del tokens[token]

    def identify(self, call, token):
        """Set `call.user`, or return the refusal."""
        if token not in self.access:
            return refusal(99991668, "invalid access token", 400)
        if self.access[token][1] <= time.time():
            return refusal(99991677, "token expired", 401)
        call.user = self.access[token][0]
        return None

    def guarded(self, handler, scope):
        def answer(call):
            if call.user is None:
                return refusal(99991668, "a user's token is needed", 400)
            if scope not in self.granted[call.user]:
                return refusal(99991679, f"not granted: {scope}", 400)
            return handler(call)

        return answer

    def token(self, call):
        body = call.json
        given = body.get("client_id"), body.get("client_secret")
        if given != (self.lark.app_id, self.lark.app_secret) or "Authorization" in call.headers:
            return _failure(20002)
        if body["grant_type"] == "refresh_token":
            return self._renew(body["refresh_token"])
        if body["code"] not in self.codes:
            return _failure(20003)
        open_id, asked, until = self.codes.pop(body["code"])
        verifier = body.get("code_verifier", "")
        digest = base64.urlsafe_b64encode(hashlib.sha256(verifier.encode()).digest())
        is_hashed = asked.get("code_challenge_method") == "S256"
        challenge = digest.decode().rstrip("=") if is_hashed else verifier
        if until <= time.time():
            return _failure(20004)
        if challenge != asked.get("code_challenge") or not 43 <= len(verifier) <= 128:
            return _failure(20049)
        if body.get("redirect_uri") != asked["redirect_uri"]:
            return _failure(20071)
        return self._issue(open_id, "offline_access" in asked.get("scope", "").split())

    def _authorize(self, query):
        if query.get("client_id") != self.lark.app_id or query.get("response_type") != "code":
            return _failure(20028)
        answer = {"error": "access_denied"}
        if self.visitor:
            answer = {"code": secrets.token_hex(8)}
            self.codes[answer["code"]] = self.visitor, query, time.time() + CODE_SECONDS
            self.granted[self.visitor] |= set(query.get("scope", "").split())
        back = f"{query['redirect_uri']}?{urlencode(answer | {'state': query['state']})}"
        return Reply(b"", 302, {"Location": back})

    def _renew(self, token):
        if token in self.spent:
            self.reused.append(token)
            return _failure(20073)
        if token not in self.refresh:
            return _failure(20064)
        open_id, until, access = self.refresh.pop(token)
        if until <= time.time():
            return _failure(20037)
        self.spent.add(token)
        if access in self.access:
            self.access[access] = open_id, min(self.access[access][1], time.time() + GRACE_SECONDS)
        return self._issue(open_id, True)

    def _issue(self, open_id, offline):
        access, refresh = f"u-{secrets.token_hex(8)}", f"ur-{secrets.token_hex(8)}"
        self.access[access] = open_id, time.time() + ACCESS_SECONDS
        reply = {"code": 0, "access_token": access, "expires_in": ACCESS_SECONDS}
        if offline:
            self.refresh[refresh] = open_id, time.time() + REFRESH_SECONDS, access
            reply |= {"refresh_token": refresh, "refresh_token_expires_in": REFRESH_SECONDS}
        return reply | {"scope": " ".join(sorted(self.granted[open_id]))}

    def _user_info(self, call):
        if self.identify(call, call.headers.get("Authorization", "").removeprefix("Bearer ")):
            return refusal(20005, "invalid token")
        usual = {"open_id": call.user, "tenant_key": self.lark.tenant_key, "name": "王磊"}
        return {"code": 0, "data": usual | self.people.get(call.user, {})}


def _failure(code):
    return Reply({"code": code, "error": "invalid_grant", "error_description": "refused"}, 400)
