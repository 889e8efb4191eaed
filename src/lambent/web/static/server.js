// Calls to the JSON API. The last answers are kept, so going back is immediate.

const KEPT = 60;
const answers = new Map();

export async function ask(path, body) {
  const key = JSON.stringify([path, body]);
  if (!answers.has(key)) {
    const answer = await request(path, body);
    answers.set(key, answer);
    if (answers.size > KEPT) answers.delete(answers.keys().next().value);
  }
  return answers.get(key);
}

// The response to a GET or, with the text of a body, to a POST.
export function send(path, body) {
  const post = body === undefined ? {} : { method: "POST", headers: { "Content-Type": "application/json" }, body };
  return fetch(path, post).catch(() => {
    throw new Error("The server does not answer. Is `lambent serve` still running?");
  });
}

async function request(path, body) {
  const response = await send(`api/${path}`, JSON.stringify(body));
  const answer = await response.json().catch(() => ({ detail: `The server failed (${response.status}).` }));
  if (!response.ok) throw Object.assign(new Error(answer.detail), { line: answer.line });
  return answer;
}
