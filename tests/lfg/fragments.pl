% -*- coding: utf-8 -*-

fstructure('Żaba eh skacze',
	% Properties:
	[
	'statistics'('2 solutions'),
	'rootcategory'('FRAGMENTS')
	],
	% Choices:
	[
	choice([A1,A2], 1)
	],
	% Equivalences:
	[
	define(CV_001, or(A1,A2))
	],
	% Constraints:
	[
	cf(1,eq(attr(var(0),'FIRST'),var(1))),
	cf(1,eq(attr(var(0),'REST'),var(2))),
	cf(1,eq(attr(var(1),'PRED'),semform('żaba',0,[],[]))),
	cf(A1,eq(attr(var(1),'CASE'),'nom')),
	cf(A2,eq(attr(var(1),'CASE'),'voc')),
	cf(1,eq(attr(var(2),'FIRST'),var(3))),
	cf(1,eq(attr(var(2),'REST'),var(4))),
	cf(1,eq(attr(var(3),'TOKEN'),'eh')),
	cf(1,eq(attr(var(4),'FIRST'),var(5))),
	cf(CV_001,eq(attr(var(5),'PRED'),var(7))),
	cf(1,eq(var(7),semform('skakać',2,[var(6)],[]))),
	cf(1,eq(attr(var(5),'SUBJ'),var(6))),
	cf(1,eq(attr(var(6),'PRED'),semform('pro',1,[],[]))),
	cf(1,eq(proj(var(8),'o::'),var(9))),
	cf(1,in_set('Fragment',var(9)))
	],
	% C-Structure:
	[
	cf(1,subtree(30,'FRAGMENTS',29,28)),
	cf(1,phi(30,var(0))),
	cf(1,subtree(29,'FRAGMENTS',-,20)),
	cf(1,subtree(28,'FRAGMENTS',27,26)),
	cf(1,phi(28,var(2))),
	cf(1,subtree(27,'FRAGMENTS',-,4)),
	cf(1,subtree(26,'FRAGMENTS',-,21)),
	cf(1,phi(26,var(4))),
	cf(1,subtree(21,'S',-,6)),
	cf(1,phi(21,var(5))),
	cf(1,subtree(20,'NP',-,2)),
	cf(1,phi(20,var(1))),
	cf(1,subtree(2,'N',-,1)),
	cf(1,phi(2,var(1))),
	cf(1,terminal(1,'żaba',[1])),
	cf(1,subtree(4,'TOKEN',-,3)),
	cf(1,phi(4,var(3))),
	cf(1,terminal(3,'eh',[3])),
	cf(1,subtree(6,'V',-,5)),
	cf(1,phi(6,var(5))),
	cf(1,terminal(5,'skacze',[5])),
	cf(1,semform_data(0,2,1,6)),
	cf(1,semform_data(1,6,10,10)),
	cf(1,semform_data(2,6,10,16)),
	cf(1,surfaceform(1,'^ żaba',1,6)),
	cf(1,surfaceform(3,'eh',7,9)),
	cf(1,surfaceform(5,'skacze',10,16))
	]).
