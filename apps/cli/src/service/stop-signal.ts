/** Aborts at the first signal. Later ones are ignored, since npm and a terminal both send the same Ctrl-C. */
export const stopSignal = (): AbortController => {
  const stop = new AbortController();
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => stop.abort());
  return stop;
};
