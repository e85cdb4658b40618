/** Calls `work`. In that time each `[type, method, hear]` hears the arguments of that method, if the browser has the type. */
export function spyDuring(spies, work) {
  const restorers = spies
    .filter(([type]) => type)
    .map(([{ prototype }, method, hear]) => {
      const original = prototype[method];
      prototype[method] = function (...args) {
        hear(...args);
        return original.apply(this, args);
      };
      return () => Object.assign(prototype, { [method]: original });
    });
  try {
    work();
  } finally {
    for (const restore of restorers) restore();
  }
}
