from hexfront import Decision, EndTurn, Reason, forecast, orders_at, reach, ready_units


class Bot:
    def decide(self, view):
        state = view.state
        ready = [unit for unit in ready_units(state) if view.unit in (None, unit.id)]
        if not ready:
            return Decision([EndTurn()])
        unit = ready[0]
        enemies = [other for other in state.army if not state.allied(other.side, unit.side)]

        def worth(order):
            if order.action == "attack":
                fight = forecast(state, unit, order.to, state.army.at(order.target))
                return fight.damage - fight.return_damage
            return -min((state.board.distance(order.to, e.cell) for e in enemies), default=0)

        orders = [order for to in reach(state, unit) for order in orders_at(state, unit, to)]
        best = max(orders, key=worth)
        return Decision([best], reasons=(Reason("worth", worth(best), (best.to,)),))
