<?xml version="1.0" encoding="UTF-8"?>
<alpino_ds id="relative">
  <node rel="top" cat="top">
    <node rel="--" cat="np">
      <node rel="hd" word="eieren" lemma="eieren" pt="n" begin="0" />
      <node rel="mod" cat="rel">
        <node rel="rhd" index="1" word="die" lemma="die" pt="vnw" begin="1" />
        <node rel="body" cat="ssub">
          <node rel="obj1" index="1" />
          <node rel="su" word="kippen" lemma="kippen" pt="n" begin="2" />
          <node rel="hd" word="leggen" lemma="leggen" pt="ww" begin="3" />
        </node>
      </node>
    </node>
  </node>
</alpino_ds>
<alpino_ds id="mixture">
  <node rel="top" cat="top">
    <node rel="--" cat="conj">
      <node rel="cnj" cat="smain">
        <node rel="su" index="2" word="Ada" lemma="Ada" pt="n" begin="0" />
        <node rel="hd" index="1" word="geeft" lemma="geeft" pt="ww" begin="1" />
        <node rel="obj2" word="Bo" lemma="Bo" pt="n" begin="2" />
        <node rel="obj1" word="vis" lemma="vis" pt="n" begin="3" />
      </node>
      <node rel="crd" word="en" lemma="en" pt="vg" begin="4" />
      <node rel="cnj" cat="smain">
        <node rel="su" index="2" />
        <node rel="hd" index="1" />
        <node rel="obj2" word="Cas" lemma="Cas" pt="n" begin="5" />
        <node rel="obj1" word="ei" lemma="ei" pt="n" begin="6" />
      </node>
    </node>
  </node>
</alpino_ds>
<alpino_ds id="comma">
  <node rel="--" cat="top">
    <node rel="--" cat="conj">
      <node rel="cnj" word="kaas" lemma="kaas" pt="n" begin="0" />
      <node rel="cnj" word="wijn" lemma="wijn" pt="n" begin="2" />
    </node>
    <node rel="--" word="," lemma="," pt="let" begin="1" />
  </node>
</alpino_ds>
