// The verdict on a premise and a hypothesis, with its evidence.

import { byId, describe } from "./dom.js";
import { VERDICTS } from "./glossary.js";
import { ask } from "./server.js";

const CONCLUSIONS = { entailment: "Therefore", contradiction: "Therefore not" };
const INCONSISTENT = "The premises contradict each other, and so entail nothing.";

export async function prepareVerdict({ text, hypothesis, lang, scene }) {
  const judgement = await ask("entail", { premise: text, hypothesis, lang, same_scene: scene === "same" });
  return () => {
    byId("judgement").hidden = false;
    Object.assign(byId("verdict"), { textContent: judgement.verdict, className: `badge ${judgement.verdict}` });
    byId("verdict-gloss").textContent = judgement.inconsistent ? INCONSISTENT : VERDICTS[judgement.verdict];
    describe(byId("evidence"), evidence(judgement).filter(([, value]) => value));
  };
}

function evidence({ verdict, inconsistent, formulas, facts, unsupported, situation, readings, notes }) {
  const conclusion = CONCLUSIONS[verdict];
  const premises = conclusion ? formulas.slice(0, -1) : inconsistent ? formulas : [];
  return [
    ...premises.map((formula) => ["Premise", formula]),
    ...facts.map(({ text, source }) => ["Fact", text, `Source: ${source}`]),
    [conclusion, conclusion && formulas.at(-1)],
    ["Unsupported", unsupported.join(", "), "Nothing in the premises, or known of their words, makes this true."],
    ["Counterexample", situation && (situation.join("\n") || "nothing is the case"),
      "Where just this holds, the premises are true and the hypothesis is false."],
    ["Readings", readings, "The verdict rests on these, and not on the parser’s first."],
    ...notes.map((note) => ["Note", note]),
  ];
}
