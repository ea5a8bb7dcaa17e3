name: Ruby
languages: [Ruby]
rules:
  - call: "text.squish|strip|chomp|to_s|to_sym"
    gives: "{$self}"
  - {call: dict.to_a, gives: "{$self:entries}"}
  - {call: dict.keys, gives: "{$self:entries('keys')}"}
  - {call: dict.*, gives: "{$self:each(block)}"}
  - call: ENV.fetch
    gives: "{1|block()}"
  - call: "**.send|public_send|try"
    gives: "{$self[0:text]:called}"
  - call: "**.delegate"
    unless: "{prefix}"
    set: {owner: "{$self}", to: "{to}"}
    define: {name: ["{0}", "{$rest}"], value: "{'Delegate.%s':format($it):foreign}"}
  - call: "Delegate.*"
    gives: "{$self[@to]:called[$name]:called|@owner[@to]:called[$name]:called}"
examples:
  - |
    endpoint GET /shop/lamps
    table lamps
    table bulbs
    table shades
    queries GET /shop/lamps -> lamps
    queries GET /shop/lamps -> bulbs
    -- Gemfile --
    gem "rails"
    -- db/structure.sql --
    create table lamps (id int); create table bulbs (id int); create table shades (id int);
    -- config/routes.rb --
    Rails.application.routes.draw do
      scope ENV.fetch("SHOP", "shop") do
        %w[lamps].each { |name| get name, to: "#{name}#index" }
      end
    end
    -- app/controllers/lamps_controller.rb --
    class LampsController < ActionController::API
      def index = Stock::Report.new(Stock::Shelf.new).call
    end
    -- lib/stock.rb --
    module Stock
      class Report
        attr_reader :shelf
        delegate :bulbs, to: :shelf
        def initialize(shelf) = @shelf = shelf
        def call
          rows = shelf.lamps if bulbs
        end
      end
      class Shelf
        TABLE = "bulbs".freeze
        def shades = run("SELECT * FROM shades")
        def lamps
          run(<<~SQL.squish, 1)
            SELECT *
            FROM lamps
          SQL
        end
      end
    end
    -- lib/stock/shelf.rb --
    class Stock::Shelf
      def bulbs = run("SELECT * FROM #{TABLE}")
    end
