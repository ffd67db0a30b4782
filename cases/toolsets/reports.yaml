purpose: Sixty tools that come to over 100 KB of JSON.
tools:
  - name: report_hourly_sales
    description: Run the hourly report on sales.
    pad_to: 1850
    parameters: &report
      type: object
      properties:
        region: {type: string, enum: [north, south]}
        columns: {type: array, items: {type: string}}
        limit: {type: integer}
      required: [region]
  - {name: report_daily_sales, description: Run the daily report on sales., pad_to: 1850, parameters: *report}
  - {name: report_weekly_sales, description: Run the weekly report on sales., pad_to: 1850, parameters: *report}
  - {name: report_monthly_sales, description: Run the monthly report on sales., pad_to: 1850, parameters: *report}
  - {name: report_yearly_sales, description: Run the yearly report on sales., pad_to: 1850, parameters: *report}
  - {name: report_hourly_costs, description: Run the hourly report on costs., pad_to: 1850, parameters: *report}
  - {name: report_daily_costs, description: Run the daily report on costs., pad_to: 1850, parameters: *report}
  - {name: report_weekly_costs, description: Run the weekly report on costs., pad_to: 1850, parameters: *report}
  - {name: report_monthly_costs, description: Run the monthly report on costs., pad_to: 1850, parameters: *report}
  - {name: report_yearly_costs, description: Run the yearly report on costs., pad_to: 1850, parameters: *report}
  - {name: report_hourly_stock, description: Run the hourly report on stock., pad_to: 1850, parameters: *report}
  - {name: report_daily_stock, description: Run the daily report on stock., pad_to: 1850, parameters: *report}
  - {name: report_weekly_stock, description: Run the weekly report on stock., pad_to: 1850, parameters: *report}
  - {name: report_monthly_stock, description: Run the monthly report on stock., pad_to: 1850, parameters: *report}
  - {name: report_yearly_stock, description: Run the yearly report on stock., pad_to: 1850, parameters: *report}
  - {name: report_hourly_returns, description: Run the hourly report on returns., pad_to: 1850, parameters: *report}
  - {name: report_daily_returns, description: Run the daily report on returns., pad_to: 1850, parameters: *report}
  - {name: report_weekly_returns, description: Run the weekly report on returns., pad_to: 1850, parameters: *report}
  - {name: report_monthly_returns, description: Run the monthly report on returns., pad_to: 1850, parameters: *report}
  - {name: report_yearly_returns, description: Run the yearly report on returns., pad_to: 1850, parameters: *report}
  - {name: report_hourly_visits, description: Run the hourly report on visits., pad_to: 1850, parameters: *report}
  - {name: report_daily_visits, description: Run the daily report on visits., pad_to: 1850, parameters: *report}
  - {name: report_weekly_visits, description: Run the weekly report on visits., pad_to: 1850, parameters: *report}
  - {name: report_monthly_visits, description: Run the monthly report on visits., pad_to: 1850, parameters: *report}
  - {name: report_yearly_visits, description: Run the yearly report on visits., pad_to: 1850, parameters: *report}
  - {name: report_hourly_orders, description: Run the hourly report on orders., pad_to: 1850, parameters: *report}
  - {name: report_daily_orders, description: Run the daily report on orders., pad_to: 1850, parameters: *report}
  - {name: report_weekly_orders, description: Run the weekly report on orders., pad_to: 1850, parameters: *report}
  - {name: report_monthly_orders, description: Run the monthly report on orders., pad_to: 1850, parameters: *report}
  - {name: report_yearly_orders, description: Run the yearly report on orders., pad_to: 1850, parameters: *report}
  - {name: report_hourly_refunds, description: Run the hourly report on refunds., pad_to: 1850, parameters: *report}
  - {name: report_daily_refunds, description: Run the daily report on refunds., pad_to: 1850, parameters: *report}
  - {name: report_weekly_refunds, description: Run the weekly report on refunds., pad_to: 1850, parameters: *report}
  - {name: report_monthly_refunds, description: Run the monthly report on refunds., pad_to: 1850, parameters: *report}
  - {name: report_yearly_refunds, description: Run the yearly report on refunds., pad_to: 1850, parameters: *report}
  - {name: report_hourly_debts, description: Run the hourly report on debts., pad_to: 1850, parameters: *report}
  - {name: report_daily_debts, description: Run the daily report on debts., pad_to: 1850, parameters: *report}
  - {name: report_weekly_debts, description: Run the weekly report on debts., pad_to: 1850, parameters: *report}
  - {name: report_monthly_debts, description: Run the monthly report on debts., pad_to: 1850, parameters: *report}
  - {name: report_yearly_debts, description: Run the yearly report on debts., pad_to: 1850, parameters: *report}
  - {name: report_hourly_taxes, description: Run the hourly report on taxes., pad_to: 1850, parameters: *report}
  - {name: report_daily_taxes, description: Run the daily report on taxes., pad_to: 1850, parameters: *report}
  - {name: report_weekly_taxes, description: Run the weekly report on taxes., pad_to: 1850, parameters: *report}
  - {name: report_monthly_taxes, description: Run the monthly report on taxes., pad_to: 1850, parameters: *report}
  - {name: report_yearly_taxes, description: Run the yearly report on taxes., pad_to: 1850, parameters: *report}
  - {name: report_hourly_rents, description: Run the hourly report on rents., pad_to: 1850, parameters: *report}
  - {name: report_daily_rents, description: Run the daily report on rents., pad_to: 1850, parameters: *report}
  - {name: report_weekly_rents, description: Run the weekly report on rents., pad_to: 1850, parameters: *report}
  - {name: report_monthly_rents, description: Run the monthly report on rents., pad_to: 1850, parameters: *report}
  - {name: report_yearly_rents, description: Run the yearly report on rents., pad_to: 1850, parameters: *report}
  - {name: report_hourly_fuel, description: Run the hourly report on fuel., pad_to: 1850, parameters: *report}
  - {name: report_daily_fuel, description: Run the daily report on fuel., pad_to: 1850, parameters: *report}
  - {name: report_weekly_fuel, description: Run the weekly report on fuel., pad_to: 1850, parameters: *report}
  - {name: report_monthly_fuel, description: Run the monthly report on fuel., pad_to: 1850, parameters: *report}
  - {name: report_yearly_fuel, description: Run the yearly report on fuel., pad_to: 1850, parameters: *report}
  - {name: report_hourly_wages, description: Run the hourly report on wages., pad_to: 1850, parameters: *report}
  - {name: report_daily_wages, description: Run the daily report on wages., pad_to: 1850, parameters: *report}
  - {name: report_weekly_wages, description: Run the weekly report on wages., pad_to: 1850, parameters: *report}
  - {name: report_monthly_wages, description: Run the monthly report on wages., pad_to: 1850, parameters: *report}
  - {name: report_yearly_wages, description: Run the yearly report on wages., pad_to: 1850, parameters: *report}
