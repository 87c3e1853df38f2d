"""The calls of the score pad."""

from kibitz.server.routes.routing import Router

router = Router("/api/pads")
