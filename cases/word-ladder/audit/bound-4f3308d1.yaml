note: "This case guards: 1 as the answer to a long input. The expected answer is from set_pruning.rs."
answered_by: ["set_pruning.rs"]
input:
  beginWord: mr
  endWord: mr
  wordList: [aj, vj, rj, jr, sa, sh, ia, iz, ie, iv, qz, qa, qe, qg, qq, ef, vf, zf, af, pf,
      fp, ai, ti, nj, la, lp, se, sg, sz, sq, ah, oh, jz, jg, jv, ja, je, ju, uz, ue, ua,
      ra, cv, ce, cz, cx, zn, vn, gn, vc, ec, zc, ac, kc, oz, oa, og, oe, or, hv, vh, zh,
      eh, rh, hr, da, dz, de, lg, lv, vl, al, el, le, lz, zl, gl, yv, yg, yz, au, zu, vu,
      gu, uu, wg, wz, we, wv, wa, fz, fg, fe, fx, zm, em, vm, xm, mx, ey, ye, zk, ak, ka,
      hz, hi, zx, ex, vx, ax, ta, te, zt, gi, zi, vi, ct, vq, be, bz, ba, vp, ep, gp, kv,
      vk, gk, lk, aa, ma, mr, vr, ar, er, zr, rz, rv, ee, en, ne, nv, na, nz, ni, tg, tz,
      ap, zp, pz, pe, pu, gt, vt, tv, tm, gm, ym, my, ev, av, eq, zq, rq, ag, eg, vg, ve,
      ge, zg, kg, kz, ke, ga, gg, gz, gv, zv, vv, va, vz, ez, ea, ze, ae, az, zz, za]
expected: 1
