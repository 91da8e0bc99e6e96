from collections import Counter


def shares(decisions, keys):
    accepted = Counter(key for key, decision in zip(keys, decisions, strict=True) if decision)
    return {key: accepted[key] / count for key, count in Counter(keys).items()}


def group_rates(y, decisions, groups):
    overall = shares(decisions, groups)
    split = shares(decisions, list(zip(groups, y, strict=True)))
    return {g: (overall[g], split[g, 1], split[g, 0]) for g in sorted(overall, reverse=True)}


def parity_gap(decisions, groups):
    rates = shares(decisions, groups).values()
    return max(a - b for a in rates for b in rates)


def odds_gap(y, decisions, groups):
    rates = group_rates(y, decisions, groups).values()
    return max(a[i] - b[i] for a in rates for b in rates for i in (1, 2))


def opportunity_thresholds(scores, y, groups, target):
    thresholds = {}
    for threshold in sorted(scores):
        decisions = [score >= threshold for score in scores]
        for group, (_, rate, _) in group_rates(y, decisions, groups).items():
            if rate >= target:
                thresholds[group] = threshold
    return thresholds


def fair_decisions(scores, y, groups, target, new_scores, new_groups):
    thresholds = opportunity_thresholds(scores, y, groups, target)
    return [int(s >= thresholds[g]) for s, g in zip(new_scores, new_groups, strict=True)]
