(* Limits along the integers, and a series as the limit of its finite sums. *)
From Coq Require Import Reals Lra Lia.
From Coquelicot Require Import Coquelicot.
From Symlt Require Import DefNumbers DefSums DefSeries Tools Integers Ranges Sums.
Open Scope R_scope.

Definition approaches (g : R -> R) (l : R) : Prop :=
  forall e, 0 < e -> exists N, forall n, integer n -> N <= n -> l - e < g n < l + e.
Definition has_sum (f : R -> R) (a l : R) : Prop := approaches (sum f a) l.

Lemma max_below x y z : Rmax x y <= z -> x <= z /\ y <= z.
Proof. generalize (Rmax_l x y) (Rmax_r x y); lra. Qed.

Lemma large_natural x : exists n, x < INR n.
Proof.
  generalize (le_ceiling (Rabs x)) (Rle_abs x) (Rabs_pos x); intros.
  destruct (natural (ceiling (Rabs x))) as [n E]; [whole | lra |]. exists (S n). rewrite S_INR. lra.
Qed.

Lemma approaches_sequence c g (l : R) : integer c -> is_lim_seq (fun n => g (c + INR n)) l <-> approaches g l.
Proof.
  intro I. rewrite <- is_lim_seq_spec. split.
  - intros H e E. destruct (H (mkposreal e E)) as [N B]. exists (c + INR N); intros n K L.
    destruct (natural (n - c)) as [m M]; [whole | generalize (pos_INR N); lra |].
    replace n with (c + INR m) by lra. apply Rabs_lt_between', B, INR_le; lra.
  - intros H e. destruct (H e (cond_pos e)) as [N B]. destruct (large_natural (N - c)) as [m M].
    exists m; intros n L%le_INR. apply Rabs_lt_between', B; [whole | lra].
Qed.

Lemma approaches_equal c g h l : (forall n, integer n -> c <= n -> g n = h n) -> approaches g l -> approaches h l.
Proof.
  intros Same H e E. destruct (H e E) as [N B]. exists (Rmax N c); intros n K [? ?]%max_below. rewrite <- Same; auto.
Qed.

Lemma approaches_scale c g l : approaches g l -> approaches (fun n => c * g n) (c * l).
Proof. rewrite <- !(approaches_sequence 0) by whole. apply (is_lim_seq_scal_l _ c l). Qed.

Lemma approaches_add g h l m : approaches g l -> approaches h m -> approaches (fun n => g n + h n) (l + m).
Proof. rewrite <- !(approaches_sequence 0) by whole. apply is_lim_seq_plus'. Qed.

Lemma approaches_shift c g l : integer c -> approaches g l -> approaches (fun n => g (n + c)) l.
Proof. intros I H e E. destruct (H e E) as [N B]. exists (N - c); intros. apply B; [whole | lra]. Qed.

Lemma approaches_le b g l s : approaches g l -> (forall n, integer n -> b <= n -> g n <= s) -> l <= s.
Proof.
  intros H Bound. apply Rnot_lt_le; intro. destruct (H (l - s)) as [N B]; [lra|].
  destruct (max_below _ _ _ (le_ceiling (Rmax N b))) as [L M].
  generalize (B _ (integer_ceiling _) L) (Bound _ (integer_ceiling _) M); lra.
Qed.

Lemma partial_sum f a n : sum_n (fun k => f (ceiling a + INR k)) n = sum f a (ceiling a + INR n).
Proof.
  generalize (le_ceiling a) (ceiling_lt a); intros. induction n.
  - rewrite sum_O. symmetry. apply (over_one Rplus); intros; whole; simpl; lra.
  - rewrite sum_Sn, IHn. symmetry. apply sum_step; [whole | |]; rewrite S_INR; generalize (pos_INR n); lra.
Qed.

Lemma has_sum_series f a l : has_sum f a l <-> is_series (fun k => f (ceiling a + INR k)) l.
Proof.
  unfold has_sum. rewrite <- (approaches_sequence (ceiling a)) by whole.
  change (is_series ?u l) with (is_lim_seq (sum_n u) l). split; apply is_lim_seq_ext; intro; now rewrite partial_sum.
Qed.

Lemma has_sum_spec f a l : has_sum f a l -> summable f a /\ series f a = l.
Proof. intros H%has_sum_series. split; [now exists l | now apply is_series_unique]. Qed.

Lemma has_series f a : summable f a -> has_sum f a (series f a).
Proof. intro. now apply has_sum_series, Series_correct. Qed.

Lemma approaches_inverse m (u : nat -> R) l : (forall n, Rabs (sum_n u n - l) <= m / INR (S (S n))) -> is_series u l.
Proof.
  intro H. change (is_lim_seq (sum_n u) l). apply is_lim_seq_spec; intros [e E]. destruct (large_natural (m / e)) as [N B].
  exists N; intros n L%le_INR. eapply Rle_lt_trans; [apply H|]. rewrite !S_INR. simpl.
  apply Rlt_div_l in B; auto. apply Rlt_div_l; generalize (pos_INR n); nra.
Qed.

(* A function rises where its derivative is not negative. *)
Lemma rises (g h : R -> R) a b : a <= b -> (forall t, a <= t <= b -> is_derive g t (h t) /\ 0 <= h t) -> g a <= g b.
Proof.
  intros L H. destruct (MVT_gen g a b h) as (t & T & E); rewrite ?Rmin_left, ?Rmax_right in * by auto.
  - intros; apply H; lra.
  - intros t T. apply continuity_pt_filterlim, (ex_derive_continuous g). exists (h t). now apply H.
  - destruct (H t T). nra.
Qed.
