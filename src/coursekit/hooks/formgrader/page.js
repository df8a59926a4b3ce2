// Added to each of formgrader's pages. On the page of one notebook, `coursekit` tells of its mark.
(function () {
  "use strict";

  function alertBox(kind, text) {
    return $('<div role="alert" class="alert">').addClass("alert-" + kind).text(text);
  }

  // Formgrader says nothing when a save fails.
  $(document).ajaxError(function (event, response, request) {
    if (request.type !== "PUT") return;
    var causes = {
      404: "This answer has changed, or was marked elsewhere, since you opened the page. ",
      409: "That would replace something that was saved elsewhere, and that this page does not show. ",
    };
    $("#not-saved").remove();
    alertBox("danger", "Not saved. " + (causes[response.status] || "") + "Copy what you typed, and reload the page.")
      .attr("id", "not-saved")
      .css({ position: "fixed", top: 0, left: 0, right: 0, zIndex: 10000, textAlign: "center" })
      .appendTo("body");
  });

  if (coursekit.standing) mendNotebook();
  else mendTable();

  function mendNotebook() {
    alertBox(coursekit.hasMark ? "info" : "warning", coursekit.standing)
      .attr("id", "standing")
      .insertBefore("#notebook");

    // Formgrader offers Resolve only beside a person's own mark, and gives no reason.
    var render = GradeUI.prototype.render;
    GradeUI.prototype.render = function () {
      render.call(this);
      var reason = coursekit.reasons[this.model.get("name")];
      this.$el.find(".awaits-reason").remove();
      if (!reason || !this.model.get("needs_manual_grade")) return;
      if (this.model.get("auto_score") !== null) this.$mark_graded.show();
      alertBox("warning", "This awaits you. " + reason + " Press Resolve to accept the points, or change them.")
        .addClass("awaits-reason")
        .css({ margin: 0, borderRadius: 0 })
        .insertAfter(this.$el.find(".panel-heading").first());
    };
  }

  function mendTable() {
    // These two lists need every mark of the class, so their figures come in a second request.
    var later;
    $.ajaxPrefilter(function (request) {
      var isLong = request.type === "GET" && /\/api\/(students|assignments)$/.test(request.url);
      if (isLong) later = request.url;
      if (isLong || /\/api\/assignment\/[^/]+$/.test(request.url)) request.url += "?figures=later";
    });

    var insert = insertDataTable;
    insertDataTable = function (table) {
      adoptRows();
      $(document).ajaxComplete(adoptRows); // a new student gets a row
      insert(table);
      if (later && views.some(cellOf)) fetchFigures(later + "?figures=now", table);
    };

    // A button's log says why it refused, in lines that are too long for the box.
    $("<style>.modal pre { white-space: pre-wrap; word-break: normal; }</style>").appendTo("head");
  }

  // From now on, we draw the figure of each row that has one.
  function adoptRows() {
    views.filter(cellOf).forEach(function (view) {
      if (view.row) return;
      var render = view.render;
      view.render = function () { render.call(view); draw(view, view.row); };
      view.listenTo(view.model, "sync", function (model, reply) { draw(view, reply); });
      draw(view, view.model.toJSON());
    });
  }

  function fetchFigures(address, table) {
    $.getJSON(address).done(function (rows) {
      var byKey = _.indexBy(rows, views[0].model.idAttribute);
      views.forEach(function (view) { draw(view, byKey[view.model.id] || view.row); });
      table.DataTable().rows().invalidate("dom").draw();
    }).fail(function () {
      $(".mark-note").text("The marks could not be read. Jupyter's log says why.");
    });
  }

  function cellOf(view) {
    return view.$score || view.$avg_score;
  }

  function draw(view, row) {
    view.row = row; // the model would keep an old figure when a reply has none
    var score = "score" in row ? row.score : row.average_score;
    var cell = cellOf(view).empty();
    if (score === undefined) {
      cell.attr("data-order", -1);
      view.$el.children("[class*='-score']").not(cell).empty().attr("data-order", -1);
    } else {
      cell.attr("data-order", score / (row.max_score || 1));
      cell.text(roundToPrecision(score, 2) + " / " + roundToPrecision(row.max_score, 2));
    }
    $('<div class="mark-note small">')
      .css({ maxWidth: "26em", margin: "auto", color: "#555" })
      .text("note" in row ? row.note : "Working it out…")
      .appendTo(cell);

    // Formgrader knows no other reason for a mark to be missing than that it needs grading.
    if (row.state && row.state !== "ungraded" && !row.autograded) {
      view.$el.find(".status .label").attr("class", "label label-default").text(row.state);
      if ("submitted" in row && row.submitted && view.$name) view.$name.text(row.name);
    }
  }
})();
