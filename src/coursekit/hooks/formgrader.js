// Added to formgrader's page of one submission by formgrader.py, which sets coursekitReasons.
(function () {
  if (typeof GradeUI === "undefined") return;

  // Formgrader offers Resolve only beside a person's own mark, and gives no reason.
  var render = GradeUI.prototype.render;
  GradeUI.prototype.render = function () {
    render.call(this);
    var reason = coursekitReasons[this.model.get("name")];
    this.$el.find(".awaits-reason").remove();
    if (!reason || !this.model.get("needs_manual_grade")) return;
    if (this.model.get("auto_score") !== null) this.$mark_graded.show();
    $('<div class="awaits-reason alert alert-warning" style="margin: 0; border-radius: 0">')
      .text("This awaits you. " + reason + " Press Resolve to accept the points, or change them.")
      .insertAfter(this.$el.find(".panel-heading").first());
  };

  // Formgrader says nothing when a save fails, as it does once the answer has been replaced.
  $(document).ajaxError(function (event, response, request) {
    if (request.type !== "PUT") return;
    var cause = response.status === 404 ? "This answer has changed since you opened the page. " : "";
    $("#not-saved").remove();
    $('<div id="not-saved" role="alert" class="alert alert-danger">')
      .css({ position: "fixed", top: 0, left: 0, right: 0, zIndex: 10000, textAlign: "center" })
      .text("Not saved. " + cause + "Copy what you typed, and reload the page.")
      .appendTo("body");
  });
})();
