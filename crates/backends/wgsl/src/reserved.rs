// Written by `cargo xtask codegen` from crates/frontends/wgsl/words.def. Do not edit.

pub(crate) static RESERVED: chiaro_c_like::Reserved = chiaro_c_like::Reserved::new(
    &[],
    "NULLSelfabstractactivealiasalignasalignofasasmasm_fragmentasyncattributeautoawaitbecomebreakcasecastcatchclass\
co_awaitco_returnco_yieldcoherentcolumn_majorcommoncompilecompile_fragmentconceptconstconst_assertconst_castco\
nstevalconstexprconstinitcontinuecontinuingcratedebuggerdecltypedefaultdeletedemotedemote_to_helperdiagnosticd\
iscarddodynamic_castelseenableenumexplicitexportextendsexternexternalfallthroughfalsefilterfinalfinallyfnforfr\
iendfromfxgroupgetgotogroupsharedhighpifimplimplementsimportinlineinstanceofinterfacelayoutletlooplowpmacromac\
ro_rulesmatchmediumpmetamodmodulemovemutmutablenamespacenewnilnoexceptnoinlinenointerpolationnon_coherentnonco\
herentnoperspectivenullnullptrofoperatoroverridepackagepackoffsetpartitionpasspatchpixelfragmentpreciseprecisi\
onpremergeprivprotectedpubpublicreadonlyrefregardlessregisterreinterpret_castrequirerequiresresourcerestrictre\
turnselfsetsharedsizeofsmoothsnormstaticstatic_assertstatic_caststdstructsubroutinesuperswitchtargettemplateth\
isthread_localthrowtraittruetrytypetypedeftypeidtypenametypeofunionunlessunormunsafeunsizeduseusingvarvaryingv\
irtualvolatilewgslwherewhilewithwriteonlyyield",
    &[
0,0,220680,0,134406,0,93192,0,0,272133,0,0,0,0,0,242438,0,0,30217,0,0,0,0,0,0,287493,0,0,0,0,0,128006,
4,16137,1028,0,0,0,0,0,0,0,0,132105,0,0,0,0,0,137732,0,0,0,117252,0,122370,0,0,0,0,0,26885,0,0,
0,0,0,247814,155907,0,0,0,0,0,228102,53258,0,5637,0,0,212752,261380,144135,238859,113668,0,0,0,0,47111,151047,173828,199684,0,0,222728,
0,18436,22277,0,0,0,0,0,138757,0,0,23556,0,50188,229638,0,0,0,0,0,150275,0,0,253964,0,0,0,0,0,41223,0,0,
0,0,110850,0,0,0,0,74502,0,0,0,0,0,0,102155,8711,0,0,0,0,86018,70664,0,0,0,0,0,0,0,0,203011,0,
0,0,72711,0,135939,197640,0,0,0,0,0,0,167691,0,0,0,0,0,0,0,121093,0,0,0,0,0,158728,0,25605,28168,0,187908,
246533,259588,258309,0,0,279559,0,289801,0,0,32520,0,0,0,0,142853,145924,0,95238,232709,0,274951,0,34568,156680,183050,267782,269317,0,0,0,0,
0,11011,0,0,0,0,0,0,0,84231,0,0,146947,262407,0,0,285188,0,86540,62728,278787,0,0,0,0,0,0,104965,286213,0,112134,0,
0,0,0,58121,36620,122884,270598,0,0,90630,0,0,0,0,0,126470,0,0,147718,149252,55817,0,0,0,0,0,249350,0,0,0,0,0,
0,257029,0,0,0,0,0,14853,0,0,11788,111363,0,0,0,0,0,0,0,0,89604,0,20742,0,19461,155139,218632,0,123914,188933,226308,0,
0,0,292101,205320,0,164620,64778,0,129546,0,0,0,43024,0,0,96775,0,0,0,0,109063,116483,241667,0,48901,0,0,276739,0,0,207363,0,
0,0,0,250888,0,0,0,0,98566,0,0,0,81674,0,0,0,0,0,231174,0,0,0,6919,0,0,0,0,0,2056,227331,0,0,
0,0,0,0,0,0,0,208138,177160,0,185609,0,0,264198,190221,233990,0,0,0,0,100104,0,0,0,0,0,114695,0,0,0,0,0,
0,0,0,273414,0,0,0,76038,0,0,67333,0,0,0,260611,0,60425,0,0,0,0,0,0,0,0,0,0,0,4102,0,0,0,
252932,277509,0,0,0,0,281351,0,0,0,235533,92164,216839,243978,0,160783,0,174855,176642,283144,179208,195337,210696,265736,107781,77584,0,0,0,0,0,0,
68616,170509,39686,288772,0,0,24580,10498,136708,152841,200713,224774,0,0,0,193543,0,181255,203782,0,0,0,0,118283,0,0,0,106246,0,0,140043,0,
    ],
);
