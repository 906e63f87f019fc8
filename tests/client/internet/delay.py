"""Holds every packet that this machine forwards for so many milliseconds, since a kernel may lack netem."""

import asyncio
import fcntl
import os
import struct
import subprocess
import sys

TUNSETIFF = 0x400454CA
IFF_TUN = 1

tunnel = os.open("/dev/net/tun", os.O_RDWR)
fcntl.ioctl(tunnel, TUNSETIFF, struct.pack("16sH22x", b"slow", IFF_TUN))
for command in ["link set slow up", "route add default dev slow table 9", "rule add not iif slow table 9"]:
    subprocess.run(["ip", *command.split()], check=True)

seconds = int(sys.argv[1]) / 1000
loop = asyncio.new_event_loop()
loop.add_reader(tunnel, lambda: loop.call_later(seconds, os.write, tunnel, os.read(tunnel, 65536)))
loop.add_reader(sys.stdin, loop.stop)
print("delaying", flush=True)
loop.run_forever()
