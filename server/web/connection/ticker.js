// A worker that ticks twice a second. A hidden tab's own timers slow down to one a minute, but a worker's do not.

setInterval(() => postMessage(null), 500);
