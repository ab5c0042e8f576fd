"""Believing a reverse proxy about who is asking, and believing nobody else."""

from collections.abc import Iterable
from ipaddress import IPv4Network, IPv6Network, ip_address
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from werkzeug.middleware.proxy_fix import ProxyFix


def trusting(
    app: WSGIApplication, proxies: tuple[IPv4Network | IPv6Network, ...]
) -> WSGIApplication:
    # Only a header's last value is the proxy's own: a client may have written the ones before it.
    forwarded = ProxyFix(app, x_for=1, x_proto=1)

    def is_proxy(peer: str) -> bool:
        try:
            address = ip_address(peer)
        except ValueError:
            return False
        address = getattr(address, "ipv4_mapped", None) or address
        return any(address in network for network in proxies)

    def serve(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        chosen = forwarded if is_proxy(environ.get("REMOTE_ADDR", "")) else app
        return chosen(environ, start_response)

    return serve
