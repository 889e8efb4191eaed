// The tools that give proofs: of a text, of a sentence in a written grammar, and of a sequent.

import { pinsOf } from "./address.js";
import { fetchAnalysis, showAnalyses } from "./analysis.js";
import { byId } from "./dom.js";
import { showPage, skipped } from "./paging.js";
import { ask } from "./server.js";

export const OWN_LOGIC = "own";
const GUESSED = { nbest: 5, meanings: true, scopes: 5 };
const WRITTEN = { nbest: 100 };
const PAGE = 10; // sentences

function fetchParse(sentence, options, state, setting = {}) {
  const pins = pinsOf(state, sentence.text);
  return fetchAnalysis({ parse: { ...sentence, ...options, pins } }, state, { ...setting, sentence, pins });
}

export async function prepareText(state) {
  const { text, lang } = state;
  const found = await ask("sentences", { text, lang });
  const sentences = found.length ? found : [text];
  const skip = skipped(state, "skip");
  const analyses = [];
  for (const sentence of sentences.slice(skip, skip + PAGE)) {
    const number = skip + analyses.length + 1;
    const setting = sentences.length > 1 ? { title: `${number}. ${sentence}`, readingKey: `reading${number}` } : {};
    analyses.push(await fetchParse({ text: sentence, lang }, GUESSED, state, setting));
  }
  const page = { noun: "Sentences", key: "skip", size: PAGE, shown: analyses.length, total: sentences.length };
  if (page.total > 1 && page.total <= PAGE && analyses.some(({ view }) => view.kinds.includes("drs"))) {
    const title = "The text as a whole, from first readings and without pins";
    analyses.push(await fetchAnalysis({ parse: { text, lang, discourse: true } }, state, { title }));
  }
  return () => {
    showPage(byId("sentences"), page);
    showAnalyses(analyses);
  };
}

export async function prepareWritten(state) {
  const { text, grammar, formalism } = state;
  const analysis = await fetchParse({ text, grammar, formalism }, WRITTEN, state);
  return () => showAnalyses([analysis]);
}

export async function prepareSequent(state) {
  const logic = state.logic === OWN_LOGIC ? state.postulates : state.logic;
  const analysis = await fetchAnalysis({ prove: { sequent: state.text, logic, ...WRITTEN } }, state);
  return () => showAnalyses([analysis]);
}
