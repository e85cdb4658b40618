// The page's half of RemotePage.js. It posts each outcome, and gets the next script as the reply.
const messages = [];
for (const [name, type] of Object.entries({ log: 'log', warn: 'warning', error: 'error' })) {
  console[name] = (...words) => messages.push({ type, text: words.join(' ') });
}
addEventListener('error', ({ message }) => console.error(message));

for (let outcome = {}; ; ) {
  const body = JSON.stringify({ ...outcome, messages: messages.splice(0) });
  const script = await (await fetch('/remote', { method: 'POST', body })).text();
  try {
    outcome = { result: await new Function(`return ${script}`)() };
  } catch (error) {
    outcome = { error: `${error}\n${error.stack}` };
  }
}
