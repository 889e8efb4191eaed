// What the page's words mean. Each explanation is shown beside its word.

export const STATUSES = {
  proved: "There is a checked proof of the whole.",
  parsed: "The grammar has a parse of the whole.",
  glued: "No whole analysis was found, so pieces were joined or a constraint was given up. Trust it less.",
  failed: "There is no analysis.",
  undecided: "The search stopped before it had an answer.",
  tagged: "The words have types, and no proof was asked for.",
  empty: "There are no words.",
  error: "The treebank’s tree is broken.",
  refused: "The input is past a limit.",
};

export const VERDICTS = {
  entailment: "If the premises are true, so is the hypothesis.",
  contradiction: "The premises and the hypothesis cannot both be true.",
  neutral: "Neither the hypothesis nor its denial was shown to follow.",
  undecided: "The prover stopped before it had an answer.",
};

export const FACTS = {
  "Other scopes": "The same proof, with its quantifiers and negations in another order.",
  Guessed: "The lexicon has no good entry for the meaning of these words.",
  Term: "The proof as a λ-term: which word applies to which.",
  Confidence: "The model’s probability that all the dependencies are right.",
  "Log probability": "The model’s score for this reading: the nearer to 0, the likelier.",
};

// The name and the caption of each kind of picture.
export const KINDS = {
  proof: ["Proof", "Each step combines what is above its line, by the rule beside it."],
  gentzen: ["Sequent calculus", "The same proof, in which each step takes one connective apart."],
  net: ["Proof net", "Each link joins an atom that is offered to one that is needed."],
  arcs: ["Dependencies", "Each arrow goes from a head to its dependent."],
  drs: ["Boxes", "A discourse representation: at the top of a box are the things it speaks of, and below what holds of them."],
  fstructure: ["F-structure", "Grammatical functions and features, as attributes with their values."],
  cstructure: ["C-structure", "The tree of phrases."],
  fragments: ["Before gluing", "The pieces that the grammar could parse, in a chain."],
  glue: ["Glue proof", "How the words’ meaning constructors combine, each used once."],
  nearest: ["Nearest tree", "The tree that came nearest to a parse. The reason above speaks of it."],
};
