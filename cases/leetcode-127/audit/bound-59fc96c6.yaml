note: "This case guards: 0 as the answer to a long input. The expected answer is from set_pruning.rs."
answered_by: ["set_pruning.rs"]
input:
  beginWord: yiidvguphn
  endWord: lxkzgpadde
  wordList: [yonmmljjid, yhwyyhwyyh, xzzzywvspf, xwvutsihhg, xojhazqfhv, xofyhlcjqq, xocokawttl,
      xfmnzankei, xcemhhmecx, wyvkppkvyw, wwtrqqpnja, whoixxiohw, vxwwttonkj, vurqnjihba,
      vunpbkgezu, vujqjmojiu, vsqpswicik, voatdqkklj, vnkqueuffg, viezvruugd, usyisialkr,
      uslkjjjibb, umxtyjybmh, udivzytlyq, ubbcdfknor, twqqzadixa, tnagsxvvvg, tjsdddwpet,
      tdglagvoaq, sstuwajnns, sbfqvaximl, rbixoqtimw, qlktshrqka, qcawaiufbj, qbwxhbsviw,
      pyhcskusoq, pimcxhlyoi, pgjfqqttxy, pcgpiezuxi, orwuluuulo, oppruvxzfi, oizcmmeade,
      oijiyyijio, odcbnemoce, nyskcmyaui, nxpnhpvgce, mfuoekzttn, mahrkwecxj, lvrhbsqrxj,
      lnnunmipcv, lbflzxrsvv, kouxaizoex, kohwuzttym, knpqrtvbeg, jrakafhdpf, jdcecqyrfn,
      izddivnaxq, ivyvatfkld, iklnquwrrd, igvmigvmig, hkklnqrtuz, heffykxevx, gzlfapkqnm,
      grjsnubxmz, gjbaehaqso, fxtblhdnxu, fmuckvozaa, flngfptobb, ewufpdolgl, eqfrrrsdyg,
      epdrprlzhc, emoodvpfrn, efopsxuwtz, dyzzibexmt, dhkqvvtkhc, dfikklmnoq, ddggpqquux,
      ddfgiqssuy, ddfghjlprx, crsaesthfc, corrsstvxy, cojxsqlbat, chclmruuxx, cffjkmnnuv,
      cehklnprlj, cdhiorstuv, ccgmmopqux, cccccccccc, bgfcqaatjf, bfhlmoqvwz, bdfillquza,
      bcdjlnnotz, bbiinoopuy, bbeggioqrs, bbcdhklpvy, ayqsclmgyr, aucgkundqp, amgwgyorcf,
      agktyxsfba, agknpuvwxz, adeeghjwwy, accfpwxvga, accdkrsttz, abfklssuvy, aawlnptvdx]
expected: 0
