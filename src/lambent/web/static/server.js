// Calls to the JSON API. The last answers are kept, so going back is immediate.

const KEPT = 30;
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

async function request(path, body) {
  const post = body && { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(`api/${path}`, post).catch(() => {
    throw new Error("The server does not answer. Is `lambent serve` still running?");
  });
  const answer = await response.json().catch(() => ({ detail: `The server failed (${response.status}).` }));
  if (!response.ok) throw new Error(answer.detail);
  return answer;
}
