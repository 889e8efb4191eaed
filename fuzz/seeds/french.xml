<?xml version="1.0" encoding="UTF-8"?>
<text><SENT nb="9">
  <w cat="ADV" compound="yes"><w catint="P">En</w> <w catint="N">effet</w></w>
  <VN fct="SUJ/A-OBJ"><w cat="CL" subcat="suj">il</w><w cat="CL" subcat="obj">lui</w>
    <w cat="V" mph="P3s" lemma="parler">parle</w></VN>
  <PP fct="DE-OBJ"><w cat="P">du</w><NP><w cat="D" subcat="def"/><w cat="N" subcat="C">film</w></NP></PP>
  <w cat="PONCT">.</w>
</SENT></text>
