proof(1, rule(dl, p(0,'Ada',p(0,lit,tout)), lit(s(main))-appl(appl(word(1),word(2)),word(0)), [
  rule(axiom, 'Ada', lit(np(nom,_,_))-word(0), []),
  rule(dr, p(0,lit,tout), dl(0,lit(np(nom,_,_)),lit(s(main)))-appl(word(1),word(2)), [
    rule(axiom, lit, dr(0,dl(0,lit(np(nom,_,_)),lit(s(main))),lit(np(acc,_,_)))-word(1), []),
    rule(axiom, tout, lit(np(acc,_,_))-word(2), [])])])).
