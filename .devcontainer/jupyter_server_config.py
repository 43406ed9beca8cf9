# Jupyter's settings in the devcontainer. `lab` does not read this file anywhere else.
#
# Codespaces forwards each port under a host name of its own, which Jupyter rejects in the
# Host and Origin headers. This allows only this codespace's names. The token stays required.
import os
import re

c = get_config()  # Jupyter defines get_config

# A server that starts while another is running takes the next port.
ports = range(8888, 8893)
c.ServerApp.port = ports[0]
c.ServerApp.port_retries = len(ports) - 1
c.ServerApp.use_redirect_file = False

codespace = os.environ.get("CODESPACE_NAME")
domain = os.environ.get("GITHUB_CODESPACES_PORT_FORWARDING_DOMAIN")
if codespace and domain:
    hosts = [f"{codespace}-{port}.{domain}".lower() for port in ports]
    c.ServerApp.local_hostnames = ["localhost", *hosts]
    c.ServerApp.allow_origin_pat = "^https://(" + "|".join(map(re.escape, hosts)) + ")$"
