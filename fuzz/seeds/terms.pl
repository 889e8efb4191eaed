% A comment.
:- dynamic(f/2).
f('it''s \n\x41\', [1, -2.5e3, X], "text", a-b). /* Another. */
g(X) :- f(X, _), h(X); X = 1+2*3.
