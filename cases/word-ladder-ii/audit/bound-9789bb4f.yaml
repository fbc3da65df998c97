note: "This case guards: N = 40. The expected answer is from parent_lists.rs."
answered_by: ["parent_lists.rs"]
input:
  beginWord: lruog
  endWord: sutai
  wordList: [grwvl, tnvqz, jchnv, tgjdk, pzrbp, lvnlo, wyfaa, uxigm, qyrpz, ncckl, lends,
      mtzbv, skfdn, tmlnu, qaqtr, feadc, dsite, zkamu, njvzm, oevgd, puawd, kwzlh, fmqbg,
      zfgxz, qrter, iqshf, zdtpp, qyehz, xpiia, einri, vfcvc, idbym, kkzfa, kqdhf, twvfy,
      xidtx, dxdpp, emqmd, bixmq, ixuci]
expected: []
